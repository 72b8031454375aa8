"""Certificates that were imported into ACM."""

from pathlib import Path

from byhand import Made, Subject, aws, pair, run


def self_signed(it: Subject, label: str) -> tuple[Path, Path]:
    """The files of a new certificate and its key."""
    certificate, key = (it.folder / f"{it.name}-{label}.{suffix}" for suffix in ("crt", "key"))
    subject = f"/CN={it.name}.example.com"
    options = ["-x509", "-newkey", "rsa:2048", "-nodes", "-days", "30", "-subj", subject]
    run("openssl", "req", *options, "-out", str(certificate), "-keyout", str(key))
    return certificate, key


def upload(certificate: Path, key: Path) -> str:
    made = aws("acm").import_certificate(Certificate=certificate.read_bytes(), PrivateKey=key.read_bytes())
    return str(made["CertificateArn"])


@pair(update="certificate_body", notes={"certificate_body": "read", "private_key": "assumed"})
def imported(it: Subject) -> Made:
    certificate, key = self_signed(it, "block")
    arn = upload(*self_signed(it, "live")) if it.twin else upload(certificate, key)
    return Made("aws_acm_certificate", arn, f'certificate_body = file("{certificate}")\nprivate_key = file("{key}")')

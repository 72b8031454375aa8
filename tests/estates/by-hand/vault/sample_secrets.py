"""Secrets engines and what they hold, made with the Vault CLI."""

from functools import cache

from byhand import Made, Subject, pair, vault


@cache
def engine(kind: str) -> str:
    vault("secrets", "enable", f"-path=sample-{kind}", kind)
    return f"sample-{kind}"


@pair(replace="type")
def kv_mount(it: Subject) -> Made:
    vault("secrets", "enable", f"-path={it.name}", *it.pick(["-version=2", "kv"], twin=["transit"]))
    return Made(
        "vault_mount",
        it.name,
        f"""
        path = "{it.name}"
        type = "kv-v2"
    """,
    )


@pair(update="max_lease_ttl_seconds")
def pki_mount(it: Subject) -> Made:
    vault("secrets", "enable", f"-path={it.name}", f"-max-lease-ttl={it.pick('87600h', twin='8760h')}", "pki")
    return Made(
        "vault_mount",
        it.name,
        f"""
        path                  = "{it.name}"
        type                  = "pki"
        max_lease_ttl_seconds = 10 * 365 * 24 * 3600
    """,
    )


@pair(update="data_json")
def kv_v2_secret(it: Subject) -> Made:
    vault("kv", "put", f"secret/{it.name}", "user=shop", f"password={it.pick('swordfish', twin='marlin')}")
    return Made(
        "vault_kv_secret_v2",
        f"secret/data/{it.name}",
        f"""
        mount     = "secret"
        name      = "{it.name}"
        data_json = jsonencode({{ user = "shop", password = "swordfish" }})
    """,
    )


@pair(update="data_json")
def kv_v1_secret(it: Subject) -> Made:
    path = f"{engine('kv')}/{it.name}"
    vault("kv", "put", path, f"token={it.pick('swordfish', twin='marlin')}")
    return Made(
        "vault_kv_secret",
        path,
        f"""
        path      = "{path}"
        data_json = jsonencode({{ token = "swordfish" }})
    """,
    )


@pair(update="data_json")
def generic_secret(it: Subject) -> Made:
    vault("kv", "put", f"secret/{it.name}", "b=2", f"a={it.pick(1, twin=3)}")
    return Made(
        "vault_generic_secret",
        f"secret/{it.name}",
        f"""
        path      = "secret/{it.name}"
        data_json = <<-EOT
          {{ "b": "2", "a": "1" }}
        EOT
    """,
    )


@pair(replace="type")
def transit_key(it: Subject) -> Made:
    path = f"{engine('transit')}/keys/{it.name}"
    vault("write", path, "auto_rotate_period=720h", *it.pick([], twin=["type=chacha20-poly1305"]))
    return Made(
        "vault_transit_secret_backend_key",
        path,
        f"""
        backend            = "{engine("transit")}"
        name               = "{it.name}"
        auto_rotate_period = 30 * 24 * 3600
    """,
    )


@pair(update="max_ttl", peers_differ=True)
def pki_role(it: Subject) -> Made:
    path = f"{engine('pki')}/roles/{it.name}"
    domains = "allowed_domains=shop.test,blog.test"
    vault("write", path, domains, "allow_subdomains=true", f"max_ttl={it.pick('72h', twin='720h')}")
    return Made(
        "vault_pki_secret_backend_role",
        path,
        f"""
        backend          = "{engine("pki")}"
        name             = "{it.name}"
        allowed_domains  = ["blog.test", "shop.test"]
        allow_subdomains = true
        max_ttl          = "72h"
    """,
    )


@pair(update="issuing_certificates")
def pki_urls(it: Subject) -> Made:
    vault("secrets", "enable", f"-path={it.name}", "pki")
    vault("write", f"{it.name}/config/urls", f"issuing_certificates=http://{it.pick('ca', twin='old')}.shop.test/ca")
    return Made(
        "vault_pki_secret_backend_config_urls",
        f"{it.name}/config/urls",
        f"""
        backend              = "{it.name}"
        issuing_certificates = ["http://ca.shop.test/ca"]
    """,
    )


@pair(update="ttl", peers_differ=True)
def ssh_role(it: Subject) -> Made:
    path = f"{engine('ssh')}/roles/{it.name}"
    fields = ["key_type=ca", "allow_user_certificates=true", "allowed_users=ubuntu,admin"]
    vault("write", path, *fields, f"ttl={it.pick('30m0s', twin='30h')}")
    return Made(
        "vault_ssh_secret_backend_role",
        path,
        f"""
        backend                 = "{engine("ssh")}"
        name                    = "{it.name}"
        key_type                = "ca"
        allow_user_certificates = true
        allowed_users           = "admin,ubuntu"
        ttl                     = "30m"
    """,
    )


@pair(update="allowed_roles", notes={"postgresql.password": "assumed"}, peers_differ=True)
def connection(it: Subject) -> Made:
    path, url = f"{engine('database')}/config/{it.name}", "postgresql://{{username}}:{{password}}@127.0.0.1:1/shop"
    fields = ["plugin_name=postgresql-database-plugin", f"connection_url={url}", "username=vault", "password=swordfish"]
    vault("write", path, *fields, "verify_connection=false", f"allowed_roles={it.pick('web', twin='*')}")
    return Made(
        "vault_database_secret_backend_connection",
        path,
        f"""
        backend           = "{engine("database")}"
        name              = "{it.name}"
        allowed_roles     = ["web"]
        verify_connection = false
        postgresql {{
          connection_url       = "{url}"
          username             = "vault"
          password             = "swordfish"
          max_open_connections = 4 # Vault's default, where the provider's is 2.
        }}
    """,
    )


@pair(update="default_ttl")
def database_role(it: Subject) -> Made:
    path, statement = f"{engine('database')}/roles/{it.name}", "CREATE USER {{name}} PASSWORD '{{password}}';"
    vault("write", path, "db_name=shop", f"creation_statements={statement}", f"default_ttl={it.pick('1h', twin='1m')}")
    return Made(
        "vault_database_secret_backend_role",
        path,
        f"""
        backend             = "{engine("database")}"
        name                = "{it.name}"
        db_name             = "shop"
        creation_statements = ["{statement}"]
        default_ttl         = 3600
    """,
    )


@pair(update="policy_document")
def aws_role(it: Subject) -> Made:
    path, action = f"{engine('aws')}/roles/{it.name}", it.pick("ec2:Describe*", twin="ec2:*")
    document = (
        f'{{"Version": "2012-10-17", "Statement": [{{"Effect": "Allow", "Action": "{action}", "Resource": "*"}}]}}'
    )
    vault("write", path, "credential_type=iam_user", f"policy_document={document}")
    return Made(
        "vault_aws_secret_backend_role",
        path,
        f"""
        backend         = "{engine("aws")}"
        name            = "{it.name}"
        credential_type = "iam_user"
        policy_document = jsonencode({{
          Version = "2012-10-17", Statement = [{{ Effect = "Allow", Action = "ec2:Describe*", Resource = "*" }}]
        }})
    """,
    )


@pair(replace="options")
def audit_device(it: Subject) -> Made:
    log = it.folder / f"{it.name}.log"
    vault("audit", "enable", f"-path={it.name}", "file", f"file_path={log}", *it.pick([], twin=["log_raw=true"]))
    return Made(
        "vault_audit",
        it.name,
        f"""
        type    = "file"
        path    = "{it.name}"
        options = {{ file_path = "{log}" }}
    """,
    )

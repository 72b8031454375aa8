"""Secrets and IAM grants, whose parents have several spellings."""

import base64
from typing import Any

from _project import LOCATION, NUMBER, PROJECT, REGION, put
from byhand import Made, Subject, google, pair

MEMBER = "user:ana@example.com"
ROLE = "roles/viewer"


def secret(name: str, **fields: Any) -> str:
    return put(
        "secretmanager",
        f"projects/{PROJECT}/secrets/{name}",
        replication={"automatic": {}},
        **fields,
    )


def version(it: Subject, data: bytes, body: str) -> Made:
    payload = {"payload": {"data": base64.b64encode(data).decode()}}
    name = google("POST", f"/secretmanager/v1/{secret(it.name)}:addVersion", payload)["name"]
    return Made("google_secret_manager_secret_version", name, body)


def grant(api: str, path: str, **binding: Any) -> None:
    policy = {
        "version": 3,
        "bindings": [{"role": ROLE, "members": [MEMBER], **binding}],
    }
    google("POST", f"/{api}/v1/{path}:setIamPolicy", {"policy": policy})


@pair(replace="secret")
def secret_by_project_id(it: Subject) -> Made:
    parent = f"projects/{PROJECT}/secrets/{it.pick(it.name, twin='other')}"
    return version(it, b"lab-only", f'secret = "{parent}"\n secret_data = "lab-only"')


@pair(replace="secret_data")
def secret_with_project(it: Subject) -> Made:
    body = f'project = "{PROJECT}"\n secret = "{it.name}"\n secret_data = "lab-only"'
    return version(it, it.pick(b"lab-only", twin=b"lab-other"), body)


@pair(replace="secret_data")
def secret_in_base64(it: Subject) -> Made:
    """The twin holds the encoded text itself."""
    encoded = base64.b64encode(b"lab-only")
    body = f'''
        secret                = "projects/{NUMBER}/secrets/{it.name}"
        secret_data           = "{encoded.decode()}"
        is_secret_data_base64 = true
    '''
    return version(it, it.pick(b"lab-only", twin=encoded), body)


@pair(noted=("ttl", "unchecked"))
def secret_expiry(it: Subject) -> Made:
    path = secret(it.name, **it.pick({}, twin={"expireTime": "2030-01-01T00:00:00Z"}))
    return Made(
        "google_secret_manager_secret",
        path,
        f'secret_id = "{it.name}"\n replication {{\n auto {{}}\n }}',
    )


@pair(replace="key_ring_id")
def short_key_ring_id(it: Subject) -> Made:
    ring = put("kms", f"{LOCATION}/keyRings/{it.name}")
    grant("kms", ring)
    short = f"{PROJECT}/{REGION}/{it.pick(it.name, twin='other')}"
    block = f'key_ring_id = "{short}"\n role = "{ROLE}"\n member = "{MEMBER}"'
    return Made("google_kms_key_ring_iam_member", f"{ring} {ROLE} {MEMBER}", block)


@pair(replace="condition.expression")
def conditional_grant(it: Subject) -> Made:
    key = put("kms", f"{LOCATION}/keyRings/main/cryptoKeys/{it.name}")
    grant(
        "kms",
        key,
        condition={"title": "for now", "expression": it.pick("true", twin="false")},
    )
    block = f'''
        crypto_key_id = "{PROJECT}/{REGION}/main/{it.name}"
        role          = "{ROLE}"
        member        = "{MEMBER}"
        condition {{
          title      = "for now"
          expression = "true"
        }}
    '''
    return Made(
        "google_kms_crypto_key_iam_member",
        it.pick(None, twin=f"{key} {ROLE} {MEMBER} for now"),
        block,
    )


@pair(noted=("secret_id", "unverified"))
def grant_by_project_number(it: Subject) -> Made:
    path = secret(it.name)
    grant("secretmanager", path)
    parent = f"projects/{it.pick(NUMBER, twin='999999999999')}/secrets/{it.name}"
    block = f'secret_id = "{parent}"\n role = "{ROLE}"\n member = "{MEMBER}"'
    return Made("google_secret_manager_secret_iam_member", f"{path} {ROLE} {MEMBER}", block)

"""Types that keep everything in the state or on the local disk."""

import base64
import hashlib
from pathlib import Path

from byhand import Made, Subject, pair


def written(it: Subject, content: bytes) -> Path:
    path = it.folder / it.name
    path.write_bytes(content)
    return path


def digest(path: Path) -> str:
    """An object that only a replacement would make match its block has to be named by its ID."""
    return hashlib.sha1(path.read_bytes()).hexdigest()


@pair(replace="content", notes={"file_permission": "unchecked"})
def file_content(it: Subject) -> Made:
    path = written(it, it.pick(b"port = 80", twin=b"port = 81"))
    return Made("local_file", digest(path), f'filename = "{path}"\ncontent = "port = 80"')


@pair(
    replace="content_base64",
    notes={"file_permission": "assumed"},
)
def binary_secret(it: Subject) -> Made:
    path = written(it, it.pick(b"\xff\x00", twin=b"\xff\x01"))
    content = base64.b64encode(b"\xff\x00").decode()
    body = f'filename = "{path}"\ncontent_base64 = "{content}"\nfile_permission = "0600"'
    return Made("local_sensitive_file", digest(path), body)


@pair(replace="source")
def copied_file(it: Subject) -> Made:
    path = written(it, it.pick(b"first", twin=b"second"))
    source = path.with_suffix(".source")
    source.write_bytes(b"first")
    return Made("local_file", digest(path), f'filename = "{path}"\nsource = "{source}"')


@pair(noted=("file_permission", "unchecked"))
def derived_id(it: Subject) -> Made:
    path = written(it, b"port = 80")
    path.chmod(it.pick(0o755, twin=0o600))
    return Made("local_file", None, f'filename = "{path}"\ncontent = "port = 80"')


@pair(noted=("triggers", "unverified"), assume=["triggers"])
def triggers(it: Subject) -> Made:
    return Made("null_resource", it.pick("1", twin="2"), 'triggers = { schema = "7" }')


@pair(replace="length", assume=["id"])
def pet(it: Subject) -> Made:
    name = it.pick("web_calm_heron", twin="web_very_calm_heron")
    return Made("random_pet", name, 'prefix = "web"\nseparator = "_"')

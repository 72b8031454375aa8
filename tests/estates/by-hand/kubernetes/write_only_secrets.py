"""Secrets whose data is write-only."""

import base64

from _workloads import plain
from byhand import Made, Subject, pair

TEXT = 'data_wo = { text = "one" }\ndata_wo_revision = 1\n'
BINARY = 'binary_data_wo = { blob = "/wAB" }\nbinary_data_wo_revision = 1\n'


def secret(it: Subject, data: dict[str, bytes], body: str, kind: str = "Opaque") -> Made:
    fields = {"type": kind, "data": {key: base64.b64encode(value).decode() for key, value in data.items()}}
    return plain(it, "kubernetes_secret_v1", "v1", "Secret", fields, f'type = "{kind}"\n{body}')


@pair(update="data_wo_revision")
def typed_secret(it: Subject) -> Made:
    body = 'data_wo = { password = "one" }\ndata_wo_revision = 1'
    return secret(it, {"password": it.pick(b"one", twin=b"two")}, body, "kubernetes.io/basic-auth")


@pair(update="data_wo_revision")
def registry_secret(it: Subject) -> Made:
    body = 'data_wo = { ".dockerconfigjson" = jsonencode({ auths = {} }) }\ndata_wo_revision = 1'
    live = it.pick(b'{ "auths": {} }', twin=b'{"auths": {"a": {}}}')
    return secret(it, {".dockerconfigjson": live}, body, "kubernetes.io/dockerconfigjson")


@pair(update="data_wo_revision")
def empty_secret(it: Subject) -> Made:
    return secret(it, it.pick({"text": b"one"}, twin={}), TEXT)


@pair(update="binary_data_wo_revision")
def further_key(it: Subject) -> Made:
    return secret(it, {"blob": b"\xff\0\1"} | it.pick({}, twin={"more": b"x"}), BINARY)


@pair(update="data_wo_revision")
def both_write_only(it: Subject) -> Made:
    return secret(it, {"text": b"one", "blob": it.pick(b"\xff\0\1", twin=b"\xff")}, TEXT + BINARY)


@pair(update="data_wo_revision")
def text_beside_binary(it: Subject) -> Made:
    body = TEXT + 'binary_data = { blob = "/wAB" }'
    return secret(it, {"text": b"one", "blob": it.pick(b"\xff\0\1", twin=b"\xff")}, body)


@pair(update="binary_data_wo_revision")
def binary_beside_text(it: Subject) -> Made:
    body = BINARY + 'data = { text = "one" }'
    return secret(it, {"text": it.pick(b"one", twin=b"two"), "blob": b"\xff\0\1"}, body)

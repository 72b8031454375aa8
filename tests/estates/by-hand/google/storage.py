"""Cloud Storage: buckets, and objects, which have no importer."""

from typing import Any

from _project import PROJECT
from byhand import Made, Subject, google, pair


def bucket(it: Subject, body: str = "", **fields: Any) -> Made:
    google(
        "POST",
        f"/storage/v1/b?project={PROJECT}",
        {"name": it.name, "location": "EU", **fields},
    )
    return Made(
        "google_storage_bucket",
        f"{PROJECT}/{it.name}",
        f'name = "{it.name}"\n location = "eu"\n {body}',
    )


def expiring(it: Subject, condition: str, **live: int) -> Made:
    body = f'lifecycle_rule {{\n action {{\n type = "Delete"\n }}\n condition {{\n {condition}\n }}\n }}'
    return bucket(
        it,
        body,
        lifecycle={"rule": [{"action": {"type": "Delete"}, "condition": live}]},
    )


def upload(it: Subject, body: str) -> Made:
    bucket(it)
    google(
        "POST",
        f"/upload/storage/v1/b/{it.name}/o?uploadType=media&name=motd",
        it.pick(b"hello", twin=b"bye"),
    )
    return Made(
        "google_storage_bucket_object",
        None,
        f'bucket = "{it.name}"\n name = "motd"\n {body}',
    )


def local_file(it: Subject) -> str:
    file = it.folder / it.name
    file.write_text("hello")
    return str(file)


@pair(noted=("labels", "unchecked"))
def extra_label(it: Subject) -> Made:
    labels = {"team": "web", it.pick("goog-managed-by", twin="owner"): "console"}
    return bucket(it, 'labels = { team = "web" }', labels=labels)


@pair(noted=("labels", "unchecked"))
def no_labels(it: Subject) -> Made:
    return bucket(it, labels=it.pick({}, twin={"owner": "ana"}))


@pair(update="lifecycle_rule")
def zero_age(it: Subject) -> Made:
    return expiring(it, "age = 0\n send_age_if_zero = true", age=it.pick(0, twin=30))


@pair(update="lifecycle_rule")
def needless_flag(it: Subject) -> Made:
    condition = "days_since_noncurrent_time = 7\n send_days_since_noncurrent_time_if_zero = true"
    return expiring(it, condition, daysSinceNoncurrentTime=it.pick(7, twin=30))


@pair(update="content")
def object_content(it: Subject) -> Made:
    return upload(it, 'content = "hello"')


@pair(update="detect_md5hash")
def object_source(it: Subject) -> Made:
    return upload(it, f'source = "{local_file(it)}"')


@pair(update="source_md5hash")
def object_source_hash(it: Subject) -> Made:
    file = local_file(it)
    return upload(it, f'source = "{file}"\n source_md5hash = filemd5("{file}")')

"""Buckets, their access control lists, and objects."""

from byhand import Made, Subject, aws, pair

OTHER_ACCOUNT = "f" * 64


def bucket(it: Subject, acl: str = "private") -> str:
    aws("s3").create_bucket(Bucket=it.name, ACL=acl)
    return it.name


def bucket_given_away(it: Subject) -> str:
    """A private bucket. The twin's one grant is to another account."""
    name = bucket(it)
    if it.twin:
        grant = {"Grantee": {"Type": "CanonicalUser", "ID": OTHER_ACCOUNT}, "Permission": "FULL_CONTROL"}
        owner = aws("s3").get_bucket_acl(Bucket=name)["Owner"]
        aws("s3").put_bucket_acl(Bucket=name, AccessControlPolicy={"Owner": owner, "Grants": [grant]})
    return name


def acl_block(name: str, acl: str) -> str:
    return f'bucket = "{name}"\nacl = "{acl}"'


def object_block(name: str, key: str, rest: str) -> str:
    return f'bucket = "{name}"\nkey = "{key}"\n{rest}'


@pair(update="acl")
def acl_in_the_id(it: Subject) -> Made:
    name = bucket(it, it.pick("private", twin="public-read"))
    return Made("aws_s3_bucket_acl", f"{name},private", acl_block(name, "private"))


@pair(update="acl", notes={"acl": "read"})
def acl_not_in_the_id(it: Subject) -> Made:
    name = bucket(it, it.pick("private", twin="public-read"))
    return Made("aws_s3_bucket_acl", name, acl_block(name, "private"))


@pair(update="acl")
def wrong_acl_in_the_id(it: Subject) -> Made:
    name = bucket(it, it.pick("public-read", twin="authenticated-read"))
    return Made("aws_s3_bucket_acl", f"{name},private", acl_block(name, "public-read"))


@pair(update="acl")
def acl_of_another_account(it: Subject) -> Made:
    return Made("aws_s3_bucket_acl", None, acl_block(bucket_given_away(it), "private"))


@pair(noted=("acl", "unverified"), notes={"acl": "read"})
def inline_acl_of_another_account(it: Subject) -> Made:
    return Made("aws_s3_bucket", None, acl_block(bucket_given_away(it), "private"))


@pair(update="versioning_configuration.status")
def owner_not_in_the_id(it: Subject) -> Made:
    name = bucket(it)
    status = {"Status": it.pick("Enabled", twin="Suspended")}
    aws("s3").put_bucket_versioning(Bucket=name, VersioningConfiguration=status)
    body = f"""
        bucket                = "{name}"
        expected_bucket_owner = "123456789012"
        versioning_configuration {{ status = "Enabled" }}
    """
    return Made("aws_s3_bucket_versioning", name, body)


@pair(replace="key", notes={"key": "equivalent"})
def key_with_a_leading_slash(it: Subject) -> Made:
    name, key = bucket(it), it.pick("docs/index", twin="index")
    aws("s3").put_object(Bucket=name, Key=key, Body=b"hello")
    return Made("aws_s3_object", f"{name}/{key}", object_block(name, "/docs/index", 'content = "hello"'))


@pair(noted=("content", "unchecked"))
def body_left_out(it: Subject) -> Made:
    name = bucket(it)
    aws("s3").put_object(Bucket=name, Key="marker", Body=it.pick(b"", twin=b"hello"))
    return Made("aws_s3_object", None, object_block(name, "marker", ""))


@pair(update="source", notes={"source": "read"})
def uploaded_in_parts(it: Subject) -> Made:
    where = {"Bucket": bucket(it), "Key": "report"}
    upload = {**where, "UploadId": aws("s3").create_multipart_upload(**where)["UploadId"]}
    etag = aws("s3").upload_part(**upload, PartNumber=1, Body=it.pick(b"hello", twin=b"howdy"))["ETag"]
    aws("s3").complete_multipart_upload(**upload, MultipartUpload={"Parts": [{"PartNumber": 1, "ETag": etag}]})
    source = it.folder / it.name
    source.write_text("hello")
    return Made("aws_s3_object", None, object_block(it.name, "report", f'source = "{source}"'))


@pair(noted=("source", "unverified"), notes={"source": "read"})
def copy_without_importer(it: Subject) -> Made:
    name = bucket(it)
    aws("s3").put_object(Bucket=name, Key="original", Body=b"hello")
    aws("s3").put_object(Bucket=name, Key="copy", Body=it.pick(b"hello", twin=b"howdy"))
    return Made("aws_s3_object_copy", None, object_block(name, "copy", f'source = "{name}/original"'))


@pair(update="object_lock_retain_until_date", peers_differ=True)
def retained_until_a_local_time(it: Subject) -> Made:
    aws("s3").create_bucket(Bucket=it.name, ObjectLockEnabledForBucket=True)
    until = it.pick("2099-01-01T10:00:00Z", twin="2099-01-01T12:00:00Z")
    aws("s3").put_object(Bucket=it.name, Key="log", ObjectLockMode="GOVERNANCE", ObjectLockRetainUntilDate=until)
    lock = 'object_lock_mode = "GOVERNANCE"\nobject_lock_retain_until_date = "2099-01-01T12:00:00+02:00"'
    return Made("aws_s3_object", None, object_block(it.name, "log", lock))

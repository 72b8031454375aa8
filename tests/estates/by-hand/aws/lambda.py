"""Functions, layers and what refers to them."""

import zipfile
from pathlib import Path
from typing import Any

from byhand import Made, Subject, aws, pair


def package(it: Subject, code: str = "pass") -> Path:
    """A ZIP file whose bytes depend only on the code."""
    path = it.folder / f"{it.name}-{code}.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(zipfile.ZipInfo("main.py"), f"def run(event, context): {code}")
    return path


def role_arn(it: Subject) -> str:
    return f"arn:aws:iam::123456789012:role/{it.name}"


def function(it: Subject, code: str = "pass", **settings: Any) -> str:
    """Creates a function, and returns its unqualified ARN."""
    aws("iam").create_role(RoleName=it.name, AssumeRolePolicyDocument="{}")
    aws("lambda").create_function(
        FunctionName=it.name,
        Runtime="python3.12",
        Role=role_arn(it),
        Handler="main.run",
        Code={"ZipFile": package(it, code).read_bytes()},
        **settings,
    )
    return f"arn:aws:lambda:us-east-1:123456789012:function:{it.name}"


def function_block(it: Subject, rest: str = "", code: str = "") -> str:
    code = code or f'filename = "{package(it)}"'
    return f"""
        function_name = "{it.name}"
        role          = "{role_arn(it)}"
        runtime       = "python3.12"
        handler       = "main.run"
        {code}
        {rest}
    """


def layer(it: Subject, code: str = "pass") -> Any:
    return aws("lambda").publish_layer_version(LayerName=it.name, Content={"ZipFile": package(it, code).read_bytes()})


@pair(update="environment", peers_differ=True)
def empty_environment(it: Subject) -> Made:
    function(it, Publish=True, **it.pick({}, twin={"Environment": {"Variables": {"MODE": "x"}}}))
    return Made("aws_lambda_function", None, function_block(it, "publish = true\nenvironment { variables = {} }"))


@pair(update="publish", notes={"publish": "read"})
def never_published(it: Subject) -> Made:
    function(it, Publish=not it.twin)
    return Made("aws_lambda_function", None, function_block(it, "publish = true"))


@pair(update="publish")
def changed_since_published(it: Subject) -> Made:
    function(it, Publish=True, Timeout=it.pick(30, twin=10))
    if it.twin:
        aws("lambda").update_function_configuration(FunctionName=it.name, Timeout=30)
    return Made("aws_lambda_function", None, function_block(it, "publish = true\ntimeout = 30"))


@pair(update="s3_key", notes={"s3_key": "read"})
def package_of_the_same_size(it: Subject) -> Made:
    function(it, it.pick("pass", twin="exit"))
    aws("s3").create_bucket(Bucket=it.name)
    aws("s3").put_object(Bucket=it.name, Key="code.zip", Body=package(it).read_bytes())
    return Made("aws_lambda_function", None, function_block(it, code=f's3_bucket = "{it.name}"\ns3_key = "code.zip"'))


@pair(update="maximum_retry_attempts")
def invoke_config_by_arn(it: Subject) -> Made:
    arn = function(it)
    aws("lambda").put_function_event_invoke_config(FunctionName=it.name, MaximumRetryAttempts=it.pick(1, twin=0))
    body = f'function_name = "{arn}"\nmaximum_retry_attempts = 1'
    return Made("aws_lambda_function_event_invoke_config", it.name, body)


@pair(replace="source_arn")
def permission_condition(it: Subject) -> Made:
    function(it)
    source = "arn:aws:s3:::uploads"
    grant = {"Action": "lambda:InvokeFunction", "Principal": "s3.amazonaws.com"}
    aws("lambda").add_permission(
        FunctionName=it.name, StatementId="s3", **grant, **it.pick({"SourceArn": source}, twin={})
    )
    body = f"""
        function_name = "{it.name}"
        statement_id  = "s3"
        action        = "lambda:InvokeFunction"
        principal     = "s3.amazonaws.com"
        source_arn    = "{source}"
    """
    return Made("aws_lambda_permission", f"{it.name}/s3", body)


@pair(replace="principal", peers_differ=True)
def permission_for_an_account(it: Subject) -> Made:
    function(it)
    root = f"arn:aws:iam::{it.pick('111111111111', twin='222222222222')}:root"
    aws("lambda").add_permission(FunctionName=it.name, StatementId="a", Action="lambda:InvokeFunction", Principal=root)
    body = f"""
        function_name = "{it.name}"
        statement_id  = "a"
        action        = "lambda:InvokeFunction"
        principal     = "111111111111"
    """
    return Made("aws_lambda_permission", f"{it.name}/a", body)


@pair(replace="source_code_hash", notes={"source_code_hash": "read"})
def layer_with_an_md5(it: Subject) -> Made:
    arn, file = layer(it, it.pick("pass", twin="exit"))["LayerVersionArn"], package(it)
    body = f'layer_name = "{it.name}"\nfilename = "{file}"\nsource_code_hash = filemd5("{file}")'
    return Made("aws_lambda_layer_version", arn, body)


@pair(replace="principal")
def layer_permission_by_name(it: Subject) -> Made:
    arn = layer(it)["LayerArn"]
    principal = f"arn:aws:iam::{it.pick('111111111111', twin='222222222222')}:root"
    aws("lambda").add_layer_version_permission(
        LayerName=it.name, VersionNumber=1, StatementId="a", Action="lambda:GetLayerVersion", Principal=principal
    )
    body = f"""
        layer_name     = "{it.name}"
        version_number = 1
        statement_id   = "a"
        action         = "lambda:GetLayerVersion"
        principal      = "111111111111"
    """
    return Made("aws_lambda_layer_version_permission", f"{arn},1", body)


@pair(replace="layer_name", peers_differ=True)
def layer_named_by_its_arn(it: Subject) -> Made:
    made = layer(it)
    body = f'layer_name = "{made["LayerArn"]}{it.pick("", twin="-other")}"\nfilename = "{package(it)}"'
    return Made("aws_lambda_layer_version", made["LayerVersionArn"], body)

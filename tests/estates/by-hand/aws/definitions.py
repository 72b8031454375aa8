"""Objects that are made from a document: stacks, APIs, SSM documents and CloudFront functions."""

import json
from typing import Any

from byhand import Made, Subject, aws, pair

TEMPLATE = """\
Parameters:
  Stage: {Type: String}
  Delay: {Type: Number, Default: 0}
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      DelaySeconds: !Ref Delay
"""
POLICY = json.dumps({"Statement": [{"Effect": "Deny", "Action": "Update:*", "Principal": "*", "Resource": "*"}]})


def stack(it: Subject, template: str = TEMPLATE, delay: str = "0", **settings: Any) -> str:
    """Creates a stack, and returns the arguments that all blocks share."""
    parameters = [{"ParameterKey": k, "ParameterValue": v} for k, v in {"Stage": "test", "Delay": delay}.items()]
    aws("cloudformation").create_stack(StackName=it.name, TemplateBody=template, Parameters=parameters, **settings)
    return f'name = "{it.name}"\nparameters = {{ Stage = "test" }}\n'


def inline(shared: str) -> str:
    return f"{shared}template_body = {json.dumps(TEMPLATE)}\n"


@pair(update="template_url", notes={"template_url": "read"})
def template_in_s3(it: Subject) -> Made:
    aws("s3").create_bucket(Bucket=it.name)
    aws("s3").put_object(Bucket=it.name, Key="stacks/queue.yaml", Body=TEMPLATE)
    shared = stack(it, it.pick(TEMPLATE, twin=TEMPLATE.replace("DelaySeconds", "VisibilityTimeout")))
    url = f"https://{it.name}.s3.us-east-1.amazonaws.com/stacks/queue.yaml"
    return Made("aws_cloudformation_stack", None, f'{shared}template_url = "{url}"')


@pair(update="parameters")
def parameter_left_out(it: Subject) -> Made:
    return Made("aws_cloudformation_stack", None, inline(stack(it, delay=it.pick("0", twin="30"))))


@pair(noted=("policy_body", "unverified"), assume=["policy_body"])
def stack_policy(it: Subject) -> Made:
    shared = stack(it, **it.pick({"StackPolicyBody": POLICY}, twin={}))
    return Made("aws_cloudformation_stack", None, f"{inline(shared)}policy_body = {json.dumps(POLICY)}")


@pair(noted=("policy_body", "unchecked"))
def stack_policy_left_out(it: Subject) -> Made:
    return Made("aws_cloudformation_stack", None, inline(stack(it, **it.pick({}, twin={"StackPolicyBody": POLICY}))))


@pair(noted=("body", "unverified"), assume=["body"])
def api_definition(it: Subject) -> Made:
    def definition(path: str) -> str:
        paths = {path: {"get": {"responses": {"200": {"description": "OK"}}}}}
        return json.dumps({"openapi": "3.0.1", "info": {"title": it.name, "version": "1"}, "paths": paths})

    api = aws("apigateway").create_rest_api(name=it.name)["id"]
    aws("apigateway").put_rest_api(restApiId=api, body=definition(it.pick("/orders", twin="/admin")))
    return Made("aws_api_gateway_rest_api", api, f'name = "{it.name}"\nbody = {json.dumps(definition("/orders"))}')


@pair(update="content", peers_differ=True)
def document_laid_out_by_hand(it: Subject) -> Made:
    def content(command: str) -> dict[str, Any]:
        step = {"action": "aws:runShellScript", "name": "run", "inputs": {"runCommand": [command]}}
        return {"schemaVersion": "2.2", "description": "Checks", "mainSteps": [step]}

    live = json.dumps(content(it.pick("uptime", twin="reboot")), indent=4)
    aws("ssm").create_document(Name=it.name, Content=live, DocumentType="Command", DocumentFormat="JSON")
    body = f'name = "{it.name}"\ndocument_type = "Command"\ncontent = jsonencode({json.dumps(content("uptime"))})'
    return Made("aws_ssm_document", None, body)


@pair(update="code", notes={"publish": "read"})
def published_edge_function(it: Subject) -> Made:
    """moto reports one function for both stages, so the twin cannot differ in what is published alone."""
    code = "function handler(event) { return event.%s; }"
    aws("cloudfront").create_function(
        Name=it.name,
        FunctionConfig={"Comment": "", "Runtime": "cloudfront-js-2.0"},
        FunctionCode=code % it.pick("request", twin="response"),
    )
    body = f'name = "{it.name}"\nruntime = "cloudfront-js-2.0"\ncode = "{code % "request"}"\npublish = true'
    return Made("aws_cloudfront_function", None, body)


@pair(update="permissions", peers_differ=True)
def document_shared_in_another_order(it: Subject) -> Made:
    step = {"action": "aws:runShellScript", "name": "run", "inputs": {"runCommand": ["uptime"]}}
    content = json.dumps({"schemaVersion": "2.2", "mainSteps": [step]})
    aws("ssm").create_document(Name=it.name, Content=content, DocumentType="Command", DocumentFormat="JSON")
    accounts = ["111111111111", it.pick("222222222222", twin="333333333333")]
    aws("ssm").modify_document_permission(Name=it.name, PermissionType="Share", AccountIdsToAdd=accounts)
    body = f"""
        name          = "{it.name}"
        document_type = "Command"
        content       = {json.dumps(content)}
        permissions   = {{ type = "Share", account_ids = "222222222222,111111111111" }}
    """
    return Made("aws_ssm_document", None, body)


@pair(update="binary_media_types", peers_differ=True)
def media_types_in_another_order(it: Subject) -> Made:
    api = aws("apigateway").create_rest_api(name=it.name)["id"]
    for kind in ("image~1png", it.pick("image~1gif", twin="image~1jpeg")):
        addition = {"op": "add", "path": f"/binaryMediaTypes/{kind}", "value": kind.replace("~1", "/")}
        aws("apigateway").update_rest_api(restApiId=api, patchOperations=[addition])
    return Made("aws_api_gateway_rest_api", api, f'name = "{it.name}"\nbinary_media_types = ["image/gif", "image/png"]')


@pair(update="description")
def stage_name_in_two_apis(it: Subject) -> Made:
    """Both objects have the ID `live`."""
    api = aws("apigatewayv2").create_api(Name=it.name, ProtocolType="HTTP")["ApiId"]
    aws("apigatewayv2").create_stage(ApiId=api, StageName="live", Description=it.pick("Shop", twin="Old"))
    return Made("aws_apigatewayv2_stage", None, f'api_id = "{api}"\nname = "live"\ndescription = "Shop"')

"""More experiments on the directives of the AWS pack: those of its application services."""

import json

from byhand import Applied, Subject, aws, directive


@directive(
    "force_alias_creation",
    message_action=("SUPPRESS", "RESEND"),
    desired_delivery_mediums=(["EMAIL"], ["SMS"]),
    client_metadata=({"team": "web"}, {"team": "data"}),
    validation_data=({"team": "web"}, {"team": "data"}),
)
def cognito_user(it: Subject) -> Applied:
    pool = aws("cognito-idp").create_user_pool(PoolName=it.name)["UserPool"]["Id"]
    return Applied("aws_cognito_user", f'user_pool_id = "{pool}"\nusername = "ada"')


@directive("fail_on_warnings")
def http_api(it: Subject) -> Applied:
    return Applied("aws_apigatewayv2_api", f'name = "{it.name}"\nprotocol_type = "HTTP"')


@directive("rotate_immediately")
def rotation(it: Subject) -> Applied:
    arn = aws("secretsmanager").create_secret(Name=it.name, SecretString="lab")["ARN"]
    body = f'secret_id = "{arn}"\nrotation_rules {{ automatically_after_days = 7 }}'
    return Applied("aws_secretsmanager_secret_rotation", body)


@directive(stream_view_type=("KEYS_ONLY", "NEW_IMAGE"))
def table_without_a_stream(it: Subject) -> Applied:
    body = f"""
        name           = "{it.name}"
        billing_mode   = "PAY_PER_REQUEST"
        hash_key       = "id"
        stream_enabled = false
        attribute {{
          name = "id"
          type = "S"
        }}
    """
    return Applied("aws_dynamodb_table", body)


@directive(publish_to=(None, "LATEST_PUBLISHED"), resends=True)
def function_that_publishes_nothing(it: Subject) -> Applied:
    role = aws("iam").create_role(RoleName=it.name, AssumeRolePolicyDocument=json.dumps({}))["Role"]["Arn"]
    body = f"""
        function_name = "{it.name}"
        role          = "{role}"
        package_type  = "Image"
        image_uri     = "example.com/app:1"
    """
    return Applied("aws_lambda_function", body)

"""DynamoDB tables and items, and Cognito's users."""

import json
from typing import Any

from byhand import Made, Subject, aws, pair


def table(it: Subject, **settings: Any) -> str:
    """Creates a table, and returns the arguments that describe it without `settings`."""
    aws("dynamodb").create_table(
        TableName=it.name,
        BillingMode="PAY_PER_REQUEST",
        KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
        AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
        **settings,
    )
    return f"""
        name         = "{it.name}"
        billing_mode = "PAY_PER_REQUEST"
        hash_key     = "id"
        attribute {{
          name = "id"
          type = "S"
        }}
    """


def user(it: Subject) -> str:
    """Creates a user in a pool of its own, and returns the pool's ID."""
    pool: str = aws("cognito-idp").create_user_pool(PoolName=it.name)["UserPool"]["Id"]
    aws("cognito-idp").admin_create_user(UserPoolId=pool, Username="ada")
    return pool


@pair(update="item", assume=["hash_key"])
def item_without_importer(it: Subject) -> Made:
    """A decoy in `hash_key` makes Read fail, which confirms nothing."""
    table(it)
    item = {"id": {"S": "one"}, "colour": {"S": "red"}}
    aws("dynamodb").put_item(TableName=it.name, Item=it.pick(item, twin={**item, "colour": {"S": "blue"}}))
    body = f'table_name = "{it.name}"\nhash_key = "id"\nitem = jsonencode({json.dumps(item)})'
    return Made("aws_dynamodb_table_item", None, body)


@pair(update="server_side_encryption.enabled")
def features_spelled_out_as_off(it: Subject) -> Made:
    shared = table(it, **it.pick({}, twin={"SSESpecification": {"Enabled": True}}))
    off = "".join(
        f"{name} {{ enabled = false }}\n" for name in ("server_side_encryption", "point_in_time_recovery", "ttl")
    )
    return Made("aws_dynamodb_table", None, shared + off)


@pair(update="password", notes={"password": "assumed"})
def user_with_a_temporary_password(it: Subject) -> Made:
    pool = user(it)
    aws("cognito-idp").admin_set_user_password(
        UserPoolId=pool, Username="ada", Password="Lab-only-1", Permanent=not it.twin
    )
    return Made("aws_cognito_user", None, f'user_pool_id = "{pool}"\nusername = "ada"\npassword = "Lab-only-1"')


@pair(replace="group_name")
def user_in_a_group(it: Subject) -> Made:
    pool, group = user(it), it.pick("staff", twin="guests")
    aws("cognito-idp").create_group(UserPoolId=pool, GroupName=group)
    aws("cognito-idp").admin_add_user_to_group(UserPoolId=pool, Username="ada", GroupName=group)
    body = f'user_pool_id = "{pool}"\nusername = "ada"\ngroup_name = "staff"'
    return Made("aws_cognito_user_in_group", it.pick(None, twin=f"{pool},guests,ada"), body)

"""IAM's types that have no importer, and those that have two spellings."""

import json

from byhand import Made, Subject, aws, pair

DOCUMENT = json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:*", "Resource": "*"}]})


def users(it: Subject) -> list[str]:
    """The user that the block names, and for the twin one more."""
    names = it.pick([it.name], twin=[it.name, f"{it.name}-extra"])
    for name in names:
        aws("iam").create_user(UserName=name)
    return names


@pair(update="users")
def policy_attachment(it: Subject) -> Made:
    arn = aws("iam").create_policy(PolicyName=it.name, PolicyDocument=DOCUMENT)["Policy"]["Arn"]
    for user in users(it):
        aws("iam").attach_user_policy(UserName=user, PolicyArn=arn)
    return Made("aws_iam_policy_attachment", None, f'name = "{it.name}"\npolicy_arn = "{arn}"\nusers = ["{it.name}"]')


@pair(update="users")
def group_membership(it: Subject) -> Made:
    aws("iam").create_group(GroupName=it.name)
    for user in users(it):
        aws("iam").add_user_to_group(GroupName=it.name, UserName=user)
    return Made("aws_iam_group_membership", None, f'name = "{it.name}"\ngroup = "{it.name}"\nusers = ["{it.name}"]')


@pair(update="role")
def instance_profile(it: Subject) -> Made:
    aws("iam").create_role(RoleName=it.name, AssumeRolePolicyDocument="{}")
    aws("iam").create_instance_profile(InstanceProfileName=it.name)
    if not it.twin:
        aws("iam").add_role_to_instance_profile(InstanceProfileName=it.name, RoleName=it.name)
    return Made("aws_iam_instance_profile", None, f'name = "{it.name}"\nrole = "{it.name}"')


@pair(update="policy_names")
def exclusive_policies(it: Subject) -> Made:
    aws("iam").create_role(RoleName=it.name, AssumeRolePolicyDocument="{}")
    aws("iam").put_role_policy(RoleName=it.name, PolicyName=it.pick("read", twin="write"), PolicyDocument=DOCUMENT)
    return Made("aws_iam_role_policies_exclusive", None, f'role_name = "{it.name}"\npolicy_names = ["read"]')


@pair(update="thumbprint_list", peers_differ=True)
def thumbprints_in_another_order(it: Subject) -> Made:
    url = f"https://{it.name}.example.com"
    made = aws("iam").create_open_id_connect_provider(
        Url=url, ClientIDList=["app"], ThumbprintList=[it.pick("b", twin="c") * 40, "a" * 40]
    )
    body = f'url = "{url}"\nclient_id_list = ["app"]\nthumbprint_list = ["{"A" * 40}", "{"b" * 40}"]'
    return Made("aws_iam_openid_connect_provider", made["OpenIDConnectProviderArn"], body)


@pair(update="status")
def ssh_key_in_another_encoding(it: Subject) -> Made:
    key = "ssh-rsa " + "A" * 200
    aws("iam").create_user(UserName=it.name)
    key_id = aws("iam").upload_ssh_public_key(UserName=it.name, SSHPublicKeyBody=key)["SSHPublicKey"]["SSHPublicKeyId"]
    aws("iam").update_ssh_public_key(UserName=it.name, SSHPublicKeyId=key_id, Status=it.pick("Active", twin="Inactive"))
    body = f'username = "{it.name}"\nencoding = "SSH"\npublic_key = "{key}"\nstatus = "Active"'
    return Made("aws_iam_user_ssh_key", f"{it.name}:{key_id}:PEM", body)

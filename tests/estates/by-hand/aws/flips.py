"""Experiments on the directives of the AWS pack."""

from _sample import image, new_function, new_queue, policy, role, subnet, trust, vpc
from byhand import Applied, Subject, aws, control, directive


@control(max_session_duration=(3600, 7200))
def query_api(it: Subject) -> Applied:
    return iam_role.write(it)


@control(retention_in_days=(7, 14))
def json_api(it: Subject) -> Applied:
    return log_group.write(it)


@control(tags=({"Team": "web"}, {"Team": "data"}))
def rest_api(it: Subject) -> Applied:
    return bucket.write(it)


@directive("force_destroy")
def bucket(it: Subject) -> Applied:
    return Applied("aws_s3_bucket", f'bucket = "{it.name}"')


@directive("force_destroy")
def s3_object(it: Subject) -> Applied:
    aws("s3").create_bucket(Bucket=it.name)
    return Applied("aws_s3_object", f'bucket = "{it.name}"\nkey = "a"\ncontent = "a"')


@directive("skip_destroy", resends=True)
def public_access_block(it: Subject) -> Applied:
    aws("s3").create_bucket(Bucket=it.name)
    return Applied("aws_s3_bucket_public_access_block", f'bucket = "{it.name}"\nblock_public_acls = true')


@directive("force_detach_policies")
def iam_role(it: Subject) -> Applied:
    return Applied("aws_iam_role", f'name = "{it.name}"\nassume_role_policy = jsonencode({trust("ec2.amazonaws.com")})')


@directive("force_destroy")
def iam_user(it: Subject) -> Applied:
    return Applied("aws_iam_user", f'name = "{it.name}"')


@directive(delay_after_policy_creation_in_ms=(1, 2))
def iam_policy(it: Subject) -> Applied:
    document = policy({"Effect": "Allow", "Action": "s3:*", "Resource": "*"})
    return Applied("aws_iam_policy", f'name = "{it.name}"\npolicy = jsonencode({document})')


@directive("bypass_policy_lockout_safety_check", deletion_window_in_days=(7, 30))
def kms_key(it: Subject) -> Applied:
    return Applied("aws_kms_key", "")


@directive("force_overwrite_replica_secret", recovery_window_in_days=(7, 30))
def secret(it: Subject) -> Applied:
    return Applied("aws_secretsmanager_secret", f'name = "{it.name}"')


@directive("overwrite")
def parameter(it: Subject) -> Applied:
    return Applied("aws_ssm_parameter", f'name = "{it.name}"\ntype = "String"\nvalue = "a"')


@directive("skip_destroy")
def log_group(it: Subject) -> Applied:
    return Applied("aws_cloudwatch_log_group", f'name = "{it.name}"')


@directive("force_destroy")
def event_rule(it: Subject) -> Applied:
    return Applied("aws_cloudwatch_event_rule", f'name = "{it.name}"\nschedule_expression = "rate(1 hour)"')


@directive("force_destroy")
def event_target(it: Subject) -> Applied:
    aws("events").put_rule(Name=it.name, ScheduleExpression="rate(1 hour)")
    return Applied("aws_cloudwatch_event_target", f'rule = "{it.name}"\narn = "{new_queue(it.name)[1]}"')


@directive("endpoint_auto_confirms", confirmation_timeout_in_minutes=(1, 2))
def subscription(it: Subject) -> Applied:
    topic, (_, queue) = aws("sns").create_topic(Name=it.name)["TopicArn"], new_queue(it.name)
    return Applied("aws_sns_topic_subscription", f'topic_arn = "{topic}"\nprotocol = "sqs"\nendpoint = "{queue}"')


@directive("enforce_consumer_deletion")
def stream(it: Subject) -> Applied:
    return Applied("aws_kinesis_stream", f'name = "{it.name}"\nshard_count = 1')


@directive("skip_destroy", "replace_security_groups_on_destroy")
def function(it: Subject) -> Applied:
    new_function(f"{it.name}-first")  # It uploads the code.
    return Applied(
        "aws_lambda_function",
        f"""
        function_name = "{it.name}"
        role          = "{role()}"
        runtime       = "python3.12"
        handler       = "app.handler"
        s3_bucket     = "sample-code"
        s3_key        = "app.zip"
    """,
    )


@directive("fail_on_warnings", put_rest_api_mode=("overwrite", "merge"))
def gateway(it: Subject) -> Applied:
    return Applied("aws_api_gateway_rest_api", f'name = "{it.name}"')


@directive("force_delete")
def repository(it: Subject) -> Applied:
    return Applied("aws_ecr_repository", f'name = "{it.name}"')


@directive("skip_destroy", "track_latest")
def task_definition(it: Subject) -> Applied:
    containers = 'jsonencode([{ name = "web", image = "nginx", memory = 128 }])'
    return Applied("aws_ecs_task_definition", f'family = "{it.name}"\ncontainer_definitions = {containers}')


@directive("revoke_rules_on_delete")
def security_group(it: Subject) -> Applied:
    return Applied("aws_security_group", f'name = "{it.name}"\nvpc_id = "{vpc()}"')


@directive("user_data_replace_on_change", "force_destroy")
def instance(it: Subject) -> Applied:
    return Applied("aws_instance", f'ami = "{image()}"\ninstance_type = "m5.large"\nsubnet_id = "{subnet("a")}"')


@directive("force_delete", "force_delete_warm_pool", wait_for_capacity_timeout=("0", "0s"), resends=True)
def scaling_group(it: Subject) -> Applied:
    data = {"ImageId": image(), "InstanceType": "t3.micro"}
    aws("ec2").create_launch_template(LaunchTemplateName=it.name, LaunchTemplateData=data)
    return Applied(
        "aws_autoscaling_group",
        f"""
        name                = "{it.name}"
        min_size            = 0
        max_size            = 1
        vpc_zone_identifier = ["{subnet("a")}"]
        launch_template {{ name = "{it.name}" }}
    """,
    )


@directive("force_destroy")
def zone(it: Subject) -> Applied:
    return Applied("aws_route53_zone", f'name = "{it.name}.test"')


@directive("skip_destroy")
def parameter_group(it: Subject) -> Applied:
    return Applied("aws_db_parameter_group", f'name = "{it.name}"\nfamily = "postgres16"')


@directive("skip_final_snapshot", "delete_automated_backups", final_snapshot_identifier=("first", "last"))
def database(it: Subject) -> Applied:
    return Applied(
        "aws_db_instance",
        f"""
        identifier        = "{it.name}"
        engine            = "postgres"
        instance_class    = "db.t4g.micro"
        allocated_storage = 20
        username          = "shop"
        password          = "correct-horse"
    """,
    )


@directive("force_destroy")
def backup_vault(it: Subject) -> Applied:
    return Applied("aws_backup_vault", f'name = "{it.name}"')

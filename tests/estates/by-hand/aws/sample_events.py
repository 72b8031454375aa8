"""Functions, and what carries events to them, made with boto3."""

import json

from _sample import ACCOUNT, new_function, new_queue, role
from byhand import Made, Subject, aws, pair


@pair(update="redrive_policy", peers_differ=True)
def queue(it: Subject) -> Made:
    _, dead = new_queue(f"{it.name}-dead")
    redrive = json.dumps({"maxReceiveCount": it.pick("5", twin="50"), "deadLetterTargetArn": dead})
    aws("sqs").create_queue(QueueName=it.name, Attributes={"RedrivePolicy": redrive})
    return Made(
        "aws_sqs_queue",
        f"https://sqs.us-east-1.amazonaws.com/{ACCOUNT}/{it.name}",
        f"""
        name             = "{it.name}"
        max_message_size = 1048576
        redrive_policy   = jsonencode({{ deadLetterTargetArn = "{dead}", maxReceiveCount = 5 }})
    """,
    )


@pair(update="display_name")
def topic(it: Subject) -> Made:
    arn = aws("sns").create_topic(Name=it.name, Attributes=it.pick({}, twin={"DisplayName": "Shop"}))["TopicArn"]
    return Made("aws_sns_topic", arn, f'name = "{it.name}"')


@pair(update="raw_message_delivery")
def subscription(it: Subject) -> Made:
    source, (_, target) = aws("sns").create_topic(Name=it.name)["TopicArn"], new_queue(it.name)
    attributes = {"FilterPolicy": '{ "kind": [ "order" ] }', **it.pick({}, twin={"RawMessageDelivery": "true"})}
    made = aws("sns").subscribe(TopicArn=source, Protocol="sqs", Endpoint=target, Attributes=attributes)
    return Made(
        "aws_sns_topic_subscription",
        made["SubscriptionArn"],
        f"""
        topic_arn     = "{source}"
        protocol      = "sqs"
        endpoint      = "{target}"
        filter_policy = jsonencode({{ kind = ["order"] }})
    """,
    )


@pair(update="environment")
def function(it: Subject) -> Made:
    new_function(it.name, **it.pick({}, twin={"Environment": {"Variables": {"DEBUG": "1"}}}))
    return Made(
        "aws_lambda_function",
        it.name,
        f"""
        function_name = "{it.name}"
        role          = "{role()}"
        runtime       = "python3.12"
        handler       = "app.handler"
        architectures = ["x86_64"]
        s3_bucket     = "sample-code"
        s3_key        = "app.zip"
    """,
    )


@pair(replace="source_arn")
def permission(it: Subject) -> Made:
    arn, source = new_function(it.name), f"arn:aws:sns:us-east-1:{ACCOUNT}:orders"
    aws("lambda").add_permission(
        FunctionName=it.name,
        StatementId="sns",
        Action="lambda:InvokeFunction",
        Principal="sns.amazonaws.com",
        **it.pick({"SourceArn": source}, twin={}),
    )
    return Made(
        "aws_lambda_permission",
        f"{it.name}/sns",
        f"""
        statement_id  = "sns"
        function_name = "{arn}"
        action        = "lambda:InvokeFunction"
        principal     = "sns.amazonaws.com"
        source_arn    = "{source}"
    """,
    )


@pair(update="batch_size")
def event_source(it: Subject) -> Made:
    new_function(it.name)
    _, source = new_queue(it.name)
    made = aws("lambda").create_event_source_mapping(
        FunctionName=it.name, EventSourceArn=source, **it.pick({}, twin={"BatchSize": 1})
    )
    return Made(
        "aws_lambda_event_source_mapping",
        made["UUID"],
        f"""
        function_name    = "{it.name}"
        event_source_arn = "{source}"
        batch_size       = 10
    """,
    )


@pair(update="event_pattern", known={"phantom": "The alternatives of a pattern are in another order."})
def event_rule(it: Subject) -> Made:
    pattern = {"source": [it.pick("aws.ec2", twin="aws.ecs")], "detail": {"state": ["stopped", "terminated"]}}
    aws("events").put_rule(Name=it.name, EventPattern=json.dumps(pattern, indent=2))
    return Made(
        "aws_cloudwatch_event_rule",
        it.name,
        f"""
        name          = "{it.name}"
        state         = "ENABLED"
        event_pattern = jsonencode({{ source = ["aws.ec2"], detail = {{ state = ["terminated", "stopped"] }} }})
    """,
    )


@pair(update="input", peers_differ=True)
def event_target(it: Subject) -> Made:
    _, target = new_queue(it.name)
    aws("events").put_rule(Name=it.name, ScheduleExpression="rate(1 hour)")
    text = it.pick('{"job": "sweep", "dry": false}', twin='{"job": "sweep", "dry": true}')
    aws("events").put_targets(Rule=it.name, Targets=[{"Id": "1", "Arn": target, "Input": text}])
    return Made(
        "aws_cloudwatch_event_target",
        f"{it.name}/1",
        f"""
        rule  = "{it.name}"
        arn   = "{target}"
        input = jsonencode({{ job = "sweep", dry = false }})
    """,
    )


@pair(update="retention_in_days")
def log_group(it: Subject) -> Made:
    aws("logs").create_log_group(logGroupName=f"/shop/{it.name}")
    if it.twin:
        aws("logs").put_retention_policy(logGroupName=f"/shop/{it.name}", retentionInDays=7)
    return Made("aws_cloudwatch_log_group", f"/shop/{it.name}", f'name = "/shop/{it.name}"')


@pair(update="threshold")
def alarm(it: Subject) -> Made:
    aws("cloudwatch").put_metric_alarm(
        AlarmName=it.name,
        Namespace="AWS/EC2",
        MetricName="CPUUtilization",
        Statistic="Average",
        Period=300,
        EvaluationPeriods=2,
        Threshold=it.pick(80.0, twin=80.5),
        ComparisonOperator="GreaterThanThreshold",
    )
    return Made(
        "aws_cloudwatch_metric_alarm",
        it.name,
        f"""
        alarm_name          = "{it.name}"
        namespace           = "AWS/EC2"
        metric_name         = "CPUUtilization"
        statistic           = "Average"
        period              = "300"
        evaluation_periods  = "2"
        threshold           = "80"
        comparison_operator = "GreaterThanThreshold"
    """,
    )


@pair(update="shard_count")
def stream(it: Subject) -> Made:
    aws("kinesis").create_stream(StreamName=it.name, ShardCount=it.pick(1, twin=2))
    return Made(
        "aws_kinesis_stream",
        it.name,
        f"""
        name        = "{it.name}"
        shard_count = 1
    """,
    )


@pair(update="description")
def rest_api(it: Subject) -> Made:
    made = aws("apigateway").create_rest_api(name=it.name, description=it.pick("Shop", twin="Old shop"))
    return Made(
        "aws_api_gateway_rest_api",
        made["id"],
        f"""
        name        = "{it.name}"
        description = "Shop"
    """,
    )

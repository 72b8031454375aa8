"""Event rules and targets, queues and log filters, whose IDs include the name of what holds them."""

import json

from byhand import Made, Subject, aws, pair

PATTERN = json.dumps({"source": ["shop"]})
QUEUE = "arn:aws:sqs:us-east-1:123456789012:jobs"


def bus_with_rule(it: Subject) -> str:
    """Returns the bus's ARN."""
    arn: str = aws("events").create_event_bus(Name=it.name)["EventBusArn"]
    aws("events").put_rule(Name="orders", EventBusName=it.name, EventPattern=PATTERN)
    return arn


@pair(replace="event_bus_name")
def rule_on_a_bus_by_arn(it: Subject) -> Made:
    bus = bus_with_rule(it) + it.pick("", twin="-other")
    body = f'name = "orders"\nevent_bus_name = "{bus}"\nevent_pattern = {json.dumps(PATTERN)}'
    return Made("aws_cloudwatch_event_rule", f"{it.name}/orders", body)


@pair(update="arn")
def target_on_a_bus_by_arn(it: Subject) -> Made:
    bus = bus_with_rule(it)
    target = {"Id": "jobs", "Arn": it.pick(QUEUE, twin=f"{QUEUE}-old")}
    aws("events").put_targets(Rule="orders", EventBusName=it.name, Targets=[target])
    body = f'rule = "orders"\ntarget_id = "jobs"\nevent_bus_name = "{bus}"\narn = "{QUEUE}"'
    return Made("aws_cloudwatch_event_target", f"{it.name}/orders/jobs", body)


@pair(update="dead_letter_config")
def target_without_dead_letters(it: Subject) -> Made:
    bus_with_rule(it)
    target = {"Id": "jobs", "Arn": QUEUE, **it.pick({"DeadLetterConfig": {"Arn": QUEUE}}, twin={})}
    aws("events").put_targets(Rule="orders", EventBusName=it.name, Targets=[target])
    body = f"""
        rule           = "orders"
        target_id      = "jobs"
        event_bus_name = "{it.name}"
        arn            = "{QUEUE}"
        dead_letter_config {{ arn = "{QUEUE}" }}
    """
    return Made("aws_cloudwatch_event_target", None, body)


@pair(update="policy", peers_differ=True)
def queue_by_its_legacy_url(it: Subject) -> Made:
    def policy(action: str) -> str:
        statement = {"Effect": "Allow", "Principal": "*", "Action": action, "Resource": QUEUE}
        return json.dumps({"Version": "2012-10-17", "Statement": [statement]})

    aws("sqs").create_queue(QueueName=it.name, Attributes={"Policy": policy(it.pick("sqs:SendMessage", twin="sqs:*"))})
    body = f"""
        queue_url = "https://queue.amazonaws.com/123456789012/{it.name}"
        policy    = {json.dumps(policy("sqs:SendMessage"))}
    """
    return Made("aws_sqs_queue_policy", f"https://sqs.us-east-1.amazonaws.com/123456789012/{it.name}", body)


@pair(update="pattern")
def filter_name_in_two_groups(it: Subject) -> Made:
    """Both objects have the ID `errors`."""
    aws("logs").create_log_group(logGroupName=it.name)
    aws("logs").put_metric_filter(
        logGroupName=it.name,
        filterName="errors",
        filterPattern=it.pick("ERROR", twin="WARN"),
        metricTransformations=[{"metricName": "errors", "metricNamespace": "shop", "metricValue": "1", "unit": "None"}],
    )
    body = f"""
        log_group_name = "{it.name}"
        name           = "errors"
        pattern        = "ERROR"
        metric_transformation {{
          name      = "errors"
          namespace = "shop"
          value     = "1"
        }}
    """
    return Made("aws_cloudwatch_log_metric_filter", None, body)

"""Load balancers, their listeners and their policies."""

import json
from typing import Any

from _network import default_vpc, subnets
from byhand import Made, Subject, aws, pair


def new_balancer(name: str) -> str:
    return str(aws("elbv2").create_load_balancer(Name=name, Subnets=subnets())["LoadBalancers"][0]["LoadBalancerArn"])


def target_groups(it: Subject) -> list[str]:
    made = [
        aws("elbv2").create_target_group(Name=f"{it.name}-{n}", Protocol="HTTP", Port=80, VpcId=default_vpc())
        for n in range(2)
    ]
    return [group["TargetGroups"][0]["TargetGroupArn"] for group in made]


def forward(it: Subject) -> tuple[dict[str, Any], str]:
    """An action that forwards to two groups, and its block. AWS keeps no duration while stickiness is off."""
    groups = target_groups(it)
    settings = {
        "TargetGroups": [{"TargetGroupArn": group, "Weight": 1} for group in groups],
        "TargetGroupStickinessConfig": it.pick({"Enabled": False}, twin={"Enabled": True, "DurationSeconds": 1}),
    }
    block = f"""{{
          type = "forward"
          forward {{
            target_group {{ arn = "{groups[0]}" }}
            target_group {{ arn = "{groups[1]}" }}
            stickiness {{
              enabled  = false
              duration = 1
            }}
          }}
        }}"""
    return {"Type": "forward", "ForwardConfig": settings}, block


def new_listener(balancer: str, action: dict[str, Any]) -> str:
    made = aws("elbv2").create_listener(LoadBalancerArn=balancer, Protocol="HTTP", Port=80, DefaultActions=[action])
    return str(made["Listeners"][0]["ListenerArn"])


@pair(update="default_action.forward.stickiness", peers_differ=True)
def stickiness_off(it: Subject) -> Made:
    balancer, (action, block) = new_balancer(it.name), forward(it)
    body = f"""
        load_balancer_arn = "{balancer}"
        port              = 80
        protocol          = "HTTP"
        default_action {block}
    """
    return Made("aws_lb_listener", new_listener(balancer, action), body)


def rule(it: Subject, action: dict[str, Any], block: str) -> Made:
    listener = new_listener(new_balancer(it.name), action)
    condition = {"Field": "path-pattern", "PathPatternConfig": {"Values": ["/api"]}}
    made = aws("elbv2").create_rule(ListenerArn=listener, Priority=1, Conditions=[condition], Actions=[action])
    body = f"""
        listener_arn = "{listener}"
        priority     = 1
        action {block}
        condition {{
          path_pattern {{ values = ["/api"] }}
        }}
    """
    return Made("aws_lb_listener_rule", made["Rules"][0]["RuleArn"], body)


@pair(update="action.forward.stickiness", peers_differ=True)
def rule_stickiness_off(it: Subject) -> Made:
    action, block = forward(it)
    return rule(it, action, block)


@pair(update="action.target_group_arn")
def rule_with_one_group(it: Subject) -> Made:
    """AWS reports such an action twice: as a group, and as a forward configuration."""
    named, other = target_groups(it)
    group = it.pick(named, twin=other)
    settings = {
        "TargetGroups": [{"TargetGroupArn": group, "Weight": 1}],
        "TargetGroupStickinessConfig": {"Enabled": False},
    }
    action = {"Type": "forward", "TargetGroupArn": group, "ForwardConfig": settings}
    return rule(it, action, f'{{\ntype = "forward"\ntarget_group_arn = "{named}"\n}}')


@pair(noted=("drop_invalid_header_fields", "unverified"))
def unreported_attribute(it: Subject) -> Made:
    """moto reports the attribute only once it has been set. Its absence must not pass for a directive."""
    balancer = new_balancer(it.name)
    if not it.twin:
        attribute = {"Key": "routing.http.drop_invalid_header_fields.enabled", "Value": "true"}
        aws("elbv2").modify_load_balancer_attributes(LoadBalancerArn=balancer, Attributes=[attribute])
    body = f"""
        name                       = "{it.name}"
        subnets                    = {json.dumps(subnets())}
        drop_invalid_header_fields = true
    """
    return Made("aws_lb", balancer, body)


def new_classic(name: str) -> None:
    listener = {"Protocol": "HTTP", "LoadBalancerPort": 80, "InstanceProtocol": "HTTP", "InstancePort": 8080}
    aws("elb").create_load_balancer(LoadBalancerName=name, Listeners=[listener], Subnets=subnets())


@pair(update="policy_names", assume=["id"])
def listener_policy(it: Subject) -> Made:
    """The type has no importer, and no decoy shows that its Read looks for the object."""
    elb, name, policy = aws("elb"), f"{it.name}-old", it.pick("sticky", twin="other")
    new_classic(name)
    elb.create_app_cookie_stickiness_policy(LoadBalancerName=name, PolicyName=policy, CookieName="session")
    elb.set_load_balancer_policies_of_listener(LoadBalancerName=name, LoadBalancerPort=80, PolicyNames=[policy])
    body = f"""
        load_balancer_name = "{name}"
        load_balancer_port = 80
        policy_names       = ["sticky"]
    """
    return Made("aws_load_balancer_listener_policy", None, body)


@pair(replace="port")
def target_id_without_port(it: Subject) -> Made:
    """The twin's ID names another port, so it is another registration."""
    elb, address, port = aws("elbv2"), "172.31.0.10", it.pick(8080, twin=9090)
    made = elb.create_target_group(Name=it.name, Protocol="HTTP", Port=80, VpcId=default_vpc(), TargetType="ip")
    group = made["TargetGroups"][0]["TargetGroupArn"]
    elb.register_targets(TargetGroupArn=group, Targets=[{"Id": address, "Port": port}])
    body = f"""
        target_group_arn = "{group}"
        target_id        = "{address}"
        port             = 8080
    """
    return Made("aws_lb_target_group_attachment", f"{group},{address}" + it.pick("", twin=f",{port}"), body)

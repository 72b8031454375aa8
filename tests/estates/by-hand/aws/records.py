"""Route 53."""

from typing import Any

from byhand import Made, Subject, aws, pair

BALANCER, BALANCERS_ZONE = "web-1.us-east-1.elb.amazonaws.com", "Z35SXDOTRQ7X7K"


def new_record(it: Subject, kind: str, **record: Any) -> str:
    """Makes the record `www` in a zone of its own, and gives the zone's ID."""
    route53, domain = aws("route53"), f"{it.name}.test"
    zone = route53.create_hosted_zone(Name=domain, CallerReference=it.name)["HostedZone"]["Id"]
    change = {"Action": "CREATE", "ResourceRecordSet": {"Name": f"www.{domain}", "Type": kind, **record}}
    route53.change_resource_record_sets(HostedZoneId=zone, ChangeBatch={"Changes": [change]})
    return str(zone.rpartition("/")[2])


@pair(update="records", peers_differ=True)
def final_dot(it: Subject) -> Made:
    zone = new_record(it, "CNAME", TTL=60, ResourceRecords=[{"Value": it.pick("Shop.test.", twin="blog.test.")}])
    body = f"""
        zone_id = "{zone}"
        name    = "www"
        type    = "CNAME"
        ttl     = 60
        records = ["shop.test"]
    """
    return Made("aws_route53_record", None, body)


@pair(update="records")
def zone_with_prefix(it: Subject) -> Made:
    """A final dot does count in a text record."""
    zone = new_record(it, "TXT", TTL=60, ResourceRecords=[{"Value": it.pick('"hello"', twin='"hello."')}])
    body = f"""
        zone_id = "/hostedzone/{zone}"
        name    = "www.{it.name}.test."
        type    = "TXT"
        ttl     = 60
        records = ["hello"]
    """
    return Made("aws_route53_record", f"{zone}_www.{it.name}.test_TXT", body)


@pair(update="alias.name", peers_differ=True)
def alias_from_console(it: Subject) -> Made:
    name = f"dualstack.{it.pick('', twin='old-')}{BALANCER}."
    target = {"DNSName": name, "HostedZoneId": BALANCERS_ZONE, "EvaluateTargetHealth": False}
    body = f"""
        zone_id = "{new_record(it, "A", AliasTarget=target)}"
        name    = "www"
        type    = "A"
        alias {{
          name                   = "{BALANCER}"
          zone_id                = "{BALANCERS_ZONE}"
          evaluate_target_health = false
        }}
    """
    return Made("aws_route53_record", None, body)

rule "aws_route53_delegation_set" {
  examined = true

  assumed {
    attributes = ["reference_name"]
    reason     = "Goes into the caller reference at creation, which the provider never reads back."
  }
}

rule "aws_route53_health_check" {
  examined = true

  assumed {
    attributes = ["reference_name"]
    reason     = "Goes into the caller reference at creation, which the provider never reads back."
  }

  directive {
    attributes = ["triggers"]
    reason     = "Only makes the provider send the health check again when these values change."
  }

  equivalent {
    attributes  = ["fqdn"]
    overwritten = true
    when        = lower(trimsuffix(value, ".")) == lower(trimsuffix(live, "."))
    reason      = "It is the same domain name; case and a final dot do not count."
  }
}

rule "aws_route53_hosted_zone_dnssec" {
  examined = true
  id       = config.hosted_zone_id
}

rule "aws_route53_key_signing_key" {
  examined = true
  id       = "${config.hosted_zone_id},${config.name}"
}

rule "aws_route53_query_log" {
  examined = true
}

rule "aws_route53_record" {
  examined = true
  id       = join("_", concat([config.zone_id, lower(config.name), config.type], compact([config.set_identifier])))

  directive {
    attributes = ["allow_overwrite"]
    reason     = "Only lets the provider overwrite an existing record when it creates this one; Route 53 does not store it."
  }

  read {
    attributes = ["name"]
    probe      = { name = value }
    confirm    = lower(probed.fqdn) == lower(object.fqdn)
    reason     = "Both spellings lead to the record with the same fully qualified name."
  }

  equivalent {
    attributes = ["zone_id"]
    when       = basename(value) == basename(live)
    reason     = "Both name the same zone, with or without the prefix \"/hostedzone/\"."
  }

  equivalent {
    attributes  = ["records"]
    overwritten = true
    when = (
      contains(["AAAA", "CNAME", "MX", "NS", "PTR", "SRV"], object.type)
      && toset([for it in value : lower(trimsuffix(it, "."))]) == toset([for it in live : lower(trimsuffix(it, "."))])
    )
    reason = "Route 53 takes every domain name as fully qualified, and case does not count in it."
  }

  equivalent {
    attributes  = ["alias.name"]
    overwritten = true
    when        = object.type == "A" && strcontains(live, ".elb.") && trimprefix(lower(trimsuffix(value, ".")), "dualstack.") == trimprefix(live, "dualstack.")
    reason      = "Both names lead to the same load balancer, and the prefix \"dualstack.\" only adds IPv6 addresses."
  }

  read {
    attributes = [
      "alias", "cidr_routing_policy", "failover_routing_policy", "geo*_routing_policy", "latency_routing_policy",
      "weighted_routing_policy",
    ]
    when    = try(length(live), 0) == 0
    confirm = false
    reason  = "The provider reports it whenever the live object has it."
  }
}

rule "aws_route53_resolver_config" {
  examined = true
}

rule "aws_route53_resolver_dnssec_config" {
  examined = true
}

rule "aws_route53_resolver_endpoint" {
  examined = true
}

rule "aws_route53_resolver_firewall_config" {
  examined = true
}

rule "aws_route53_resolver_firewall_domain_list" {
  examined = true

  equivalent {
    attributes  = ["domains"]
    overwritten = true
    when        = toset([for it in value : lower(trimsuffix(it, "."))]) == toset([for it in live : lower(trimsuffix(it, "."))])
    reason      = "They are the same domain names; case and a final dot do not count."
  }
}

rule "aws_route53_resolver_firewall_rule" {
  examined = true

  equivalent {
    attributes  = ["block_override_domain"]
    overwritten = true
    when        = lower(trimsuffix(value, ".")) == lower(trimsuffix(live, "."))
    reason      = "It is the same domain name; case and a final dot do not count."
  }
}

rule "aws_route53_resolver_firewall_rule_group" {
  examined = true
}

rule "aws_route53_resolver_firewall_rule_group_association" {
  examined = true
}

rule "aws_route53_resolver_query_log_config" {
  examined = true
}

rule "aws_route53_resolver_query_log_config_association" {
  examined = true
}

rule "aws_route53_resolver_rule" {
  examined = true
}

rule "aws_route53_resolver_rule_association" {
  examined = true
}

rule "aws_route53_traffic_policy" {
  examined = true
}

rule "aws_route53_traffic_policy_instance" {
  examined = true
}

rule "aws_route53_vpc_association_authorization" {
  examined = true
  id       = "${config.zone_id}:${config.vpc_id}"
}

rule "aws_route53_zone" {
  examined = true

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the zone's records when it destroys the resource; AWS does not store it."
  }

  equivalent {
    attributes  = ["delegation_set_id"]
    overwritten = true
    when        = basename(value) == live
    reason      = "Both name the same set, with or without the prefix \"/delegationset/\"."
  }
}

rule "aws_route53_zone_association" {
  examined = true
  id       = join(":", concat([config.zone_id, config.vpc_id], compact([config.vpc_region])))
}

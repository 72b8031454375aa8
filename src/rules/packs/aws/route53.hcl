rule "aws_route53_delegation_set" {
  assumed {
    attributes = ["reference_name"]
    reason     = "Goes into the caller reference at creation, which the provider never reads back."
  }
}

rule "aws_route53_health_check" {
  assumed {
    attributes = ["reference_name"]
    reason     = "Goes into the caller reference at creation, which the provider never reads back."
  }

  directive {
    attributes = ["triggers"]
    reason     = "Only makes the provider send the health check again when these values change."
  }
}

rule "aws_route53_query_log" {}

rule "aws_route53_record" {
  id = join("_", concat([config.zone_id, lower(config.name), config.type], compact([config.set_identifier])))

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
}

rule "aws_route53_resolver_endpoint" {}

rule "aws_route53_resolver_rule" {}

rule "aws_route53_resolver_rule_association" {}

rule "aws_route53_zone" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the zone's records when it destroys the resource; AWS does not store it."
  }
}

rule "aws_route53_zone_association" {
  id = join(":", concat([config.zone_id, config.vpc_id], compact([config.vpc_region])))
}

rule "aws_alb" {
  examined = true
}

rule "aws_app_cookie_stickiness_policy" {
  examined = true
  id       = join("@", concat(["${config.load_balancer}:${config.lb_port}:${config.name}"], compact([config.region])))
}

rule "aws_elb" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  equivalent {
    attributes  = ["health_check.target"]
    overwritten = true
    when        = upper(split(":", value)[0]) == upper(split(":", live)[0]) && regex(":.*", value) == regex(":.*", live)
    reason      = "Only the case of the protocol differs."
  }
}

rule "aws_elb_attachment" {
  examined = true
  id       = "${config.elb}/${config.instance}"
}

rule "aws_lb" {
  examined = true
}

rule "aws_lb_cookie_stickiness_policy" {
  examined = true
  id       = "${config.load_balancer}:${config.lb_port}:${config.name}"
}

rule "aws_*lb_listener" {
  examined = true

  equivalent {
    attributes = ["default_action.forward"]
    when       = length(value) == 0 && length(live[0].target_group) == 1 && !anytrue(live[0].stickiness[*].enabled)
    reason     = "Import spells out the forward action that target_group_arn stands for."
  }

  equivalent {
    attributes = ["default_action.target_group_arn"]
    when       = try(length(value), 0) == 0 && contains(flatten(config.default_action[*].forward[*].target_group[*].arn), live)
    reason     = "Import repeats the only target group of the forward block here."
  }

  assumed {
    attributes = ["default_action.authenticate_oidc.client_secret"]
    reason     = "AWS accepts the client secret but never returns it."
  }

  equivalent {
    attributes  = ["default_action.forward.stickiness"]
    overwritten = true
    when        = length(value) == 1 && !anytrue(value[*].enabled) && !anytrue(live[*].enabled)
    reason      = "Stickiness is off. The schema demands a duration even then, but AWS keeps none."
  }
}

rule "aws_*lb_listener_certificate" {
  examined = true
  id       = join("@", concat(["${config.listener_arn}_${config.certificate_arn}"], compact([config.region])))
}

rule "aws_*lb_listener_rule" {
  examined = true

  # The provider plans no change for the imported block, but a Read that finds it in the state blanks target_group_arn.
  implied {
    attributes = ["action.forward"]
    when = (
      length(value) == 0 && !anytrue(live[0].stickiness[*].enabled)
      && one(live[0].target_group).arn == object.action[indexes[0]].target_group_arn
    )
    equals  = []
    guessed = true
    reason  = "Import spells out the forward action that target_group_arn stands for."
  }

  equivalent {
    attributes = ["action.forward"]
    when       = length(value) == 0 && length(live[0].target_group) == 1 && !anytrue(live[0].stickiness[*].enabled)
    reason     = "Import spells out the forward action that target_group_arn stands for."
  }

  equivalent {
    attributes = ["action.target_group_arn"]
    when       = try(length(value), 0) == 0 && contains(flatten(config.action[*].forward[*].target_group[*].arn), live)
    reason     = "Import repeats the only target group of the forward block here."
  }

  assumed {
    attributes = ["action.authenticate_oidc.client_secret"]
    reason     = "AWS accepts the client secret but never returns it."
  }

  equivalent {
    attributes  = ["action.forward.stickiness"]
    overwritten = true
    when        = length(value) == 1 && !anytrue(value[*].enabled) && !anytrue(live[*].enabled)
    reason      = "Stickiness is off. The schema demands a duration even then, but AWS keeps none."
  }
}

rule "aws_lb_ssl_negotiation_policy" {
  examined = true
  id       = "${config.load_balancer}:${config.lb_port}:${config.name}"

  directive {
    attributes = ["triggers"]
    reason     = "Only makes the provider send the policy again when these values change."
  }

  unverified {
    attributes = ["attribute"]
    reason     = "The policy has these protocols and ciphers, but the provider never reads them back."
  }
}

rule "aws_*lb_target_group" {
  examined = true
}

rule "aws_*lb_target_group_attachment" {
  examined = true
  id = join("@", concat(
    [config.quic_server_id != null ? null : replace(join(",", [
      config.target_group_arn, config.target_id,
      config.port == null ? "" : tostring(config.port),
      config.availability_zone == null ? "" : config.availability_zone,
    ]), "/,+$/", "")],
    compact([config.region]),
  ))

  reimport {
    attributes = ["port", "availability_zone"]
    when = (
      value != null && live == null
      && config.target_group_arn == object.target_group_arn && config.target_id == object.target_id
      && alltrue([for name in ["port", "availability_zone"] : object[name] == null || object[name] == config[name]])
    )
    id = "${replace(join(",", [
      config.target_group_arn, config.target_id,
      config.port == null ? "" : tostring(config.port),
      config.availability_zone == null ? "" : config.availability_zone,
    ]), "/,+$/", "")}@${object.region}"
    reason = "The importer copies it from the ID, which left it out. The target is registered with the configured one."
  }
}

rule "aws_lb_trust_store" {
  examined = true

  unverified {
    attributes = ["ca_certificates_bundle_s3_*"]
    reason     = "AWS does not report where the bundle came from, and an update loads it from here again."
  }

  unchecked {
    attributes = ["ca_certificates_bundle_s3_object_version"]
    when       = false
    reason     = "It only selects the version of the bundle that the block names."
  }
}

rule "aws_lb_trust_store_revocation" {
  examined = true

  assumed {
    attributes = ["revocations_s3_*"]
    reason     = "AWS copied the list at creation and does not report where in S3 it came from."
  }

  unchecked {
    attributes = ["revocations_s3_object_version"]
    when       = false
    reason     = "It only selects the version of the list that the block names."
  }
}

rule "aws_load_balancer_backend_server_policy" {
  examined = true
  id       = "${config.load_balancer_name}:${config.instance_port}"
}

rule "aws_load_balancer_listener_policy" {
  examined = true
  id       = "${config.load_balancer_name}:${config.load_balancer_port}"

  directive {
    attributes = ["triggers"]
    reason     = "Only makes the provider send the policy again when these values change."
  }
}

rule "aws_load_balancer_policy" {
  examined = true
  id       = "${config.load_balancer_name}:${config.policy_name}"
}

rule "aws_proxy_protocol_policy" {
  examined = true
  id       = "${config.load_balancer}:TFEnableProxyProtocol"
}

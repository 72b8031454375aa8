rule "aws_alb" {}

rule "aws_elb" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_lb" {}

rule "aws_*lb_listener" {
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
}

rule "aws_*lb_listener_certificate" {
  id = join("@", concat(["${config.listener_arn}_${config.certificate_arn}"], compact([config.region])))
}

rule "aws_*lb_listener_rule" {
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
}

rule "aws_*lb_target_group" {}

rule "aws_*lb_target_group_attachment" {
  id = join("@", concat(
    [config.quic_server_id != null ? null : replace(join(",", [
      config.target_group_arn, config.target_id,
      config.port == null ? "" : tostring(config.port),
      config.availability_zone == null ? "" : config.availability_zone,
    ]), "/,+$/", "")],
    compact([config.region]),
  ))
}

rule "aws_lb_trust_store" {
  assumed {
    attributes = [
      "ca_certificates_bundle_s3_bucket",
      "ca_certificates_bundle_s3_key",
      "ca_certificates_bundle_s3_object_version",
    ]
    reason = "AWS copies the bundle and does not report where in S3 it came from."
  }
}

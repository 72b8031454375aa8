rule "aws_route53recoverycontrolconfig_routing_control" {
  unverified {
    attributes = ["cluster_arn"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

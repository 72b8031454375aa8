rule "aws_appmesh_route" {
  unverified {
    attributes = ["spec.grpc_route.match.prefix"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

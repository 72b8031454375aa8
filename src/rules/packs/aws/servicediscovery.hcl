rule "aws_service_discovery_http_namespace" {}

rule "aws_service_discovery_private_dns_namespace" {}

rule "aws_service_discovery_public_dns_namespace" {}

rule "aws_service_discovery_service" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the service's instances when it destroys the resource; AWS does not store it."
  }
}

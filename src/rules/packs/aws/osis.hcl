# OpenSearch Ingestion.

# Assuming vpc_options would let a public pipeline pass for a private one.
rule "aws_osis_pipeline" {
  unverified {
    attributes = ["vpc_options"]
    reason     = "AWS reports the network among the pipeline's endpoints, which the provider does not read."
  }
}

# S3 Access Grants.

rule "aws_s3control_access_grant" {
  assumed {
    attributes = ["s3_prefix_type"]
    reason     = "It was fixed at creation, and AWS does not return it."
  }
}

rule "aws_signer_signing_job" {
  assumed {
    attributes = ["destination"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
  directive {
    attributes = ["ignore_signing_job_failure"]
    reason     = "Only tells the provider to carry on if the job fails at creation."
  }
}

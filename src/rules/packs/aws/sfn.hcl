rule "aws_sfn_activity" {}

rule "aws_sfn_state_machine" {
  directive {
    attributes = ["publish"]
    reason     = "Only tells the provider to publish a version after each change; Step Functions does not store it."
  }
}

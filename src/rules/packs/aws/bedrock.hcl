rule "aws_bedrock_guardrail_version" {
  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the version in place on destroy; AWS does not store it."
  }
}

rule "aws_bedrockagent_agent" {
  directive {
    attributes = ["skip_resource_in_use_check"]
    reason     = "Sent only with the request to delete."
  }
}

rule "aws_bedrockagent_agent_action_group" {
  directive {
    attributes = ["skip_resource_in_use_check"]
    reason     = "Sent only with the request to delete."
  }
}

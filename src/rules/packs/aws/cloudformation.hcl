rule "aws_cloudformation_stack" {
  id = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["parameters"]
    confirm    = true
    reason     = "The provider reports the live value of only those parameters that it is asked about."
  }

  assumed {
    attributes = ["template_url"]
    reason     = "CloudFormation keeps the template but not the address that it came from."
  }

  directive {
    attributes = ["on_failure"]
    reason     = "Only says what to do if creating the stack fails."
  }

  assumed {
    attributes = ["policy_body", "policy_url"]
    reason     = "CloudFormation stores the stack policy, but the provider never reads it back."
  }
}

rule "aws_cloudformation_stack_instances" {
  directive {
    attributes = ["operation_preferences"]
    reason     = "Only steers how later operations roll out; CloudFormation does not store it on the stack set."
  }

  directive {
    attributes = ["call_as"]
    reason     = "Only says in which capacity the provider makes its calls."
  }

  directive {
    attributes = ["retain_stacks"]
    reason     = "Only tells the provider to leave the stacks in place on destroy; AWS does not store it."
  }
}

rule "aws_cloudformation_stack_set" {
  id = join("@", concat([join(",", concat([config.name], compact([config.call_as])))], compact([config.region])))

  assumed {
    attributes = ["template_url"]
    reason     = "CloudFormation keeps the template but not the address that it came from."
  }

  directive {
    attributes = ["operation_preferences"]
    reason     = "Only steers how later operations roll out; CloudFormation does not store it on the stack set."
  }

  directive {
    attributes = ["call_as"]
    reason     = "Only says in which capacity the provider makes its calls."
  }
}

rule "aws_cloudformation_stack_set_instance" {
  directive {
    attributes = ["operation_preferences"]
    reason     = "Only steers how later operations roll out; CloudFormation does not store it on the stack set."
  }

  directive {
    attributes = ["call_as"]
    reason     = "Only says in which capacity the provider makes its calls."
  }

  directive {
    attributes = ["retain_stack"]
    reason     = "Only tells the provider to leave the stack in place on destroy; AWS does not store it."
  }

  unverified {
    attributes = ["deployment_targets"]
    reason     = "The provider never reads back which accounts and units are targeted."
  }
}

rule "aws_cloudformation_stack" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["parameters"]
    when       = length(setsubtract(try(keys(live), []), keys(value))) == 0
    confirm    = true
    reason     = "The provider reports the live value of only those parameters that it is asked about."
  }

  directive {
    attributes = ["on_failure"]
    reason     = "Only says what to do if creating the stack fails."
  }

  unverified {
    attributes = ["policy_body", "policy_url"]
    reason     = "CloudFormation stores the stack policy, but the provider never reads it back."
  }

  implied {
    attributes = ["parameters"]
    when       = value != null && strcontains(object.template_body, "Default")
    witness "aws_cloudformation_stack" {
      region = object.region
      name   = object.name
    }
    equals = {
      for name, given in witness.parameters : name => given
      # Tags such as `!Ref` are removed, because `yamldecode` refuses them.
      if contains(keys(value), name) || !contains([
        "****", tostring(lookup(yamldecode(replace(object.template_body, "/(\\s)![A-Z]\\w+/", "$1")).Parameters[name], "Default", "")),
      ], given)
    }
    reason = "The provider reports only the parameters that it is asked about, so it is asked about each that differs from its default."
  }

  implied {
    attributes = ["disable_rollback"]
    when       = value == true
    witness "aws_cloudformation_stack" {
      region = object.region
      name   = object.name
    }
    equals      = witness.disable_rollback
    overwritten = true
    reason      = "The provider always reads it as false, and its data source reports it."
  }

  unchecked {
    attributes = ["disable_rollback"]
    when       = config.on_failure == null
    reason     = "The provider always reads it as false."
  }

  read {
    attributes = ["capabilities", "notification_arns"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }

  unchecked {
    attributes = ["policy_body"]
    when       = config.policy_url == null
    reason     = "The stack may have a policy, which the provider never reads."
  }

  unchecked {
    attributes = ["policy_url"]
    when       = false
    reason     = "The note on `policy_body` stands for both."
  }
}

rule "aws_cloudformation_stack_instances" {
  directive {
    attributes = ["retain_stacks"]
    reason     = "Only tells the provider to leave the stacks in place on destroy; AWS does not store it."
  }
}

rule "aws_cloudformation_stack_set" {
  id = join("@", concat([join(",", concat([config.name], compact([config.call_as])))], compact([config.region])))
}

rule "aws_cloudformation_stack_set_instance" {
  directive {
    attributes = ["retain_stack"]
    reason     = "Only tells the provider to leave the stack in place on destroy; AWS does not store it."
  }

  unverified {
    attributes = ["deployment_targets"]
    reason     = "The provider never reads back which accounts and units are targeted."
  }
}

rule "aws_cloudformation_stack_instances | aws_cloudformation_stack_set | aws_cloudformation_stack_set_instance" {
  directive {
    attributes = ["operation_preferences"]
    reason     = "Only steers how later operations roll out; CloudFormation does not store it on the stack set."
  }

  directive {
    attributes = ["call_as"]
    reason     = "Only says in which capacity the provider makes its calls."
  }
}

rule "aws_cloudformation_stack | aws_cloudformation_stack_set" {
  read {
    attributes = ["template_url"]
    when       = can(regex("^https://([^/]+\\.)?s3([.-][a-z0-9-]+)?\\.amazonaws\\.com/[^?%+]+$", value))
    witness "aws_s3_object" {
      region        = try(regex("[./]s3[.-]([a-z]{2}-[a-z-]+-\\d)\\.amazonaws\\.com/", value)[0], object.region)
      bucket        = try(regex("^https://([^/]+)\\.s3[.-]", value)[0], split("/", value)[3])
      key           = regex("^https://(?:[^/]+\\.s3[.-][^/]+|[^/]+/[^/]+)/(.+)$", value)[0]
      download_body = true
    }
    confirm = length(distinct([
      for text in [base64decode(witness.body_base64), object.template_body] :
      try(jsonencode(jsondecode(text)), trimspace(replace(text, "\r\n", "\n")))
    ])) == 1
    reason = "The template was downloaded from S3, and compared with the one that CloudFormation keeps."
  }
}

rule "aws_cloudformation_type" {
  examined = true

  assumed {
    attributes = ["schema_handler_package"]
    reason     = "CloudFormation copies the package when the version is registered, and does not report where it came from."
  }
}

rule "aws_ssm_association" {
  directive {
    attributes = ["wait_for_success_timeout_seconds"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_ssm_document" {
  id = join("@", concat([config.name], compact([config.region])))

  assumed {
    attributes = ["attachments_source"]
    reason     = "AWS copies the attachments and does not report where they came from."
  }
}

rule "aws_ssm_maintenance_window" {}

rule "aws_ssm_maintenance_window_target" {}

rule "aws_ssm_maintenance_window_task" {}

rule "aws_ssm_parameter" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["overwrite"]
    reason     = "Only lets the provider overwrite an existing parameter when it writes this one; AWS does not store it."
  }

  read {
    attributes = ["insecure_value"]
    decoy      = "reconcile-decoy"
    reason     = "The provider reports the value under this name once state has it there."
  }

  read {
    attributes = ["value_wo_version"]
    confirm    = config.value_wo == object.value
    reason     = "The live value is compared with the write-only one."
  }
}

rule "aws_ssm_patch_baseline" {}

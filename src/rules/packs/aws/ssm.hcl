rule "aws_ssm_activation" {
  examined = true

  equivalent {
    attributes  = ["expiration_date"]
    when        = timecmp(value, live) == 0
    overwritten = true
    reason      = "It is the same instant, which the provider reports in UTC."
  }
}

rule "aws_ssm_association" {
  examined = true

  directive {
    attributes = ["wait_for_success_timeout_seconds"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_ssm_default_patch_baseline" {
  examined = true
  id       = join("@", concat([config.operating_system], compact([config.region])))
}

rule "aws_ssm_document" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  unverified {
    attributes = ["attachments_source"]
    reason     = "AWS copies the attachments and does not report where they came from."
  }

  unchecked {
    attributes = ["attachments_source"]
    when       = contains(["Automation", "Package"], object.document_type)
    reason     = "The provider does not report whether the document has attachments."
  }

  equivalent {
    attributes  = ["content"]
    when        = object.document_format == "JSON" && jsondecode(value) == jsondecode(live)
    overwritten = true
    reason      = "It is the same JSON document, laid out differently."
  }

  equivalent {
    attributes  = ["permissions"]
    when        = value.type == live.type && sort(split(",", value.account_ids)) == sort(split(",", live.account_ids))
    overwritten = true
    reason      = "It names the same accounts in another order."
  }
}

rule "aws_ssm_maintenance_window" {
  examined = true
}

rule "aws_ssm_maintenance_window_target" {
  examined = true
}

rule "aws_ssm_maintenance_window_task" {
  examined = true
}

rule "aws_ssm_parameter" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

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

rule "aws_ssm_patch_baseline" {
  examined = true
}

rule "aws_ssm_patch_group" {
  examined = true
  id       = "${config.patch_group},${config.baseline_id}"
}

rule "aws_ssm_resource_data_sync" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_ssm_association | aws_ssm_maintenance_window_target | aws_ssm_maintenance_window_task" {
  equivalent {
    attributes  = ["targets.values"]
    when        = sort(value) == sort(live)
    overwritten = true
    reason      = "It has the same elements, and their order means nothing to AWS."
  }
}

rule "aws_ssm_service_setting" {
  examined = true
}

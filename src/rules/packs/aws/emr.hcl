rule "aws_emr_cluster" {
  read {
    attributes = ["configurations_json"]
    decoy      = "[]"
    reason     = "The provider reports the configurations once state has some."
  }

  directive {
    attributes = ["list_steps_states"]
    reason     = "Only selects which steps the provider lists."
  }

  assumed {
    attributes = ["additional_info"]
    reason     = "Sent when the cluster starts, and never returned."
  }

  assumed {
    attributes = [
      "kerberos_attributes.kdc_admin_password",
      "kerberos_attributes.ad_domain_join_password",
      "kerberos_attributes.ad_domain_join_user",
      "kerberos_attributes.cross_realm_trust_principal_password",
    ]
    reason = "AWS accepts Kerberos credentials but never returns them."
  }
  unverified {
    attributes = [
      "configurations",
      "core_instance_fleet.instance_type_configs.configurations",
      "master_instance_fleet.instance_type_configs.configurations",
    ]
    reason = "AWS stores this setting, but the provider never reads it back."
  }
  assumed {
    attributes = ["keep_job_flow_alive_when_no_steps"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}

rule "aws_emr_instance_fleet" {
  unverified {
    attributes = ["instance_type_configs.configurations"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

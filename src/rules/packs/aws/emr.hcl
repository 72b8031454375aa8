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
    reason = "AWS accepts Kerberos credentials but never returns it."
  }
}

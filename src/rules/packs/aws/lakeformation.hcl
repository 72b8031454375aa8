rule "aws_lakeformation_data_lake_settings" {
  unverified {
    attributes = ["catalog_id"]
    reason     = "It selects the catalog, and the provider never reads it back."
  }
  unchecked {
    attributes = ["catalog_id"]
    when       = false
    reason     = "Without it, the block means the provider's own catalog."
  }
}

rule "aws_lakeformation_permissions" {
  unverified {
    attributes = ["catalog_id"]
    reason     = "It selects the catalog, and the provider never reads it back."
  }
  unchecked {
    attributes = ["catalog_id"]
    when       = false
    reason     = "Without it, the block means the provider's own catalog."
  }
}

rule "aws_lakeformation_resource" {
  unverified {
    attributes = ["use_service_linked_role"]
    reason     = "The provider reports only the role, as role_arn."
  }
  unchecked {
    attributes = ["use_service_linked_role"]
    when       = false
    reason     = "The role is reported as role_arn."
  }
}

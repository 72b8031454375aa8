rule "aws_servicecatalog_portfolio_share" {
  directive {
    attributes = ["wait_for_acceptance"]
    reason     = "Only sets whether the provider waits after a change; AWS does not store it."
  }
}

rule "aws_servicecatalog_product" {
  directive {
    attributes = ["provisioning_artifact_parameters.disable_template_validation"]
    reason     = "Only skips a check of the template at creation."
  }
}

rule "aws_servicecatalog_product_portfolio_association" {
  assumed {
    attributes = ["source_portfolio_id"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}

rule "aws_servicecatalog_provisioned_product" {
  directive {
    attributes = ["ignore_errors", "retain_physical_resources"]
    reason     = "Sent only with the request to terminate the product."
  }
  assumed {
    attributes = ["notification_arns"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
  unverified {
    attributes = ["path_name", "product_name", "provisioning_artifact_name"]
    reason     = "The provider reports only the ID, which it does not compare with this name."
  }
  unchecked {
    attributes = ["path_name", "product_name", "provisioning_artifact_name"]
    when       = false
    reason     = "The provider reports the ID that the name stands for."
  }
  unverified {
    attributes = ["provisioning_parameters", "stack_set_provisioning_preferences"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_servicecatalog_provisioning_artifact" {
  directive {
    attributes = ["disable_template_validation"]
    reason     = "Only skips a check of the template at creation."
  }
}

rule "aws_servicecatalog_constraint | aws_servicecatalog_portfolio_share | aws_servicecatalog_product | aws_servicecatalog_provisioned_product | aws_servicecatalog_provisioning_artifact | aws_servicecatalog_service_action" {
  directive {
    attributes = ["accept_language"]
    reason     = "Only selects the language of the replies to the provider."
  }
}

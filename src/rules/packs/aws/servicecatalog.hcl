rule "aws_servicecatalog_portfolio_share" {
  directive {
    attributes = ["accept_language"]
    reason     = "Only selects the language of the replies to the provider."
  }
}

rule "aws_servicecatalog_product" {
  directive {
    attributes = ["accept_language"]
    reason     = "Only selects the language of the replies to the provider."
  }
}

rule "aws_servicecatalog_provisioned_product" {
  directive {
    attributes = ["accept_language"]
    reason     = "Only selects the language of the replies to the provider."
  }

  directive {
    attributes = ["ignore_errors", "retain_physical_resources"]
    reason     = "Sent only with the request to terminate the product."
  }
}

rule "aws_servicecatalog_provisioning_artifact" {
  directive {
    attributes = ["accept_language"]
    reason     = "Only selects the language of the replies to the provider."
  }

  directive {
    attributes = ["disable_template_validation"]
    reason     = "Only skips a check of the template at creation."
  }
}

rule "aws_servicecatalog_service_action" {
  directive {
    attributes = ["accept_language"]
    reason     = "Only selects the language of the replies to the provider."
  }
}

rule "aws_glue_catalog_database" {
  id = join("@", concat(["${config.catalog_id}:${config.name}"], compact([config.region])))
}

rule "aws_glue_catalog_table" {
  id = join("@", concat(
    ["${config.catalog_id}:${config.database_name}:${config.name}"],
    compact([config.region]),
  ))

  unverified {
    attributes = ["open_table_format_input"]
    reason     = "The provider never reads back whether the table was set up for Iceberg."
  }
}

rule "aws_glue_connection" {
  id = join("@", concat(["${config.catalog_id}:${config.name}"], compact([config.region])))

  assumed {
    attributes = [
      "authentication_configuration.custom_authentication_credentials",
      "authentication_configuration.basic_authentication_credentials",
      "authentication_configuration.oauth2_properties.authorization_code_properties",
      "authentication_configuration.oauth2_properties.oauth2_credentials",
    ]
    reason = "AWS accepts credentials but never returns them."
  }
}

rule "aws_glue_crawler" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_glue_job" {
  id = join("@", concat([config.name], compact([config.region])))

  assumed {
    attributes = ["source_control_details.auth_token"]
    reason     = "The provider never reads the token back."
  }
}

rule "aws_glue_resource_policy" {
  unverified {
    attributes = ["enable_hybrid"]
    reason     = "The provider sends it with the policy and never reads it back."
  }
}

rule "aws_glue_trigger" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["start_on_creation"]
    reason     = "Only tells Glue to start the trigger when it is created."
  }

  directive {
    attributes = ["enabled"]
    when       = contains(["ON_DEMAND", "EVENT"], object.type)
    reason     = "Glue has no on or off state for a trigger of this type, so the provider keeps it in state alone."
  }
}

rule "aws_glue_workflow" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cognito_identity_pool" {
  examined = true

  equivalent {
    attributes  = ["saml_provider_arns"]
    when        = sort(value) == sort(live)
    overwritten = true
    reason      = "It has the same elements, and their order means nothing to AWS."
  }
}

rule "aws_cognito_identity_pool_provider_principal_tag" {
  examined = true
}

rule "aws_cognito_identity_pool_roles_attachment" {
  examined = true
  id       = join("@", concat([config.identity_pool_id], compact([config.region])))
}

rule "aws_cognito_identity_provider" {
  examined = true
  id       = join("@", concat(["${config.user_pool_id}:${config.provider_name}"], compact([config.region])))
}

rule "aws_cognito_managed_user_pool_client" {
  read {
    attributes = ["name_prefix"]
    confirm    = value == null ? null : startswith(object.name, value)
    reason     = "It only finds the client, and the client's name starts with it."
  }

  read {
    attributes = ["name_pattern"]
    confirm    = value == null ? null : length(regexall(value, object.name)) > 0
    reason     = "It only finds the client, and the client's name matches it."
  }
}

rule "aws_cognito_resource_server" {
  examined = true
  id       = join("@", concat(["${config.user_pool_id}|${config.identifier}"], compact([config.region])))
}

rule "aws_cognito_risk_configuration" {
  examined = true
}

rule "aws_cognito_user" {
  examined = true
  id       = join("@", concat(["${config.user_pool_id}/${config.username}"], compact([config.region])))

  read {
    attributes = ["password"]
    when       = object.status == "FORCE_CHANGE_PASSWORD"
    confirm    = false
    reason     = "The live user has only a temporary password."
  }

  assumed {
    attributes = ["password", "temporary_password"]
    reason     = "AWS accepts the password but never returns it."
  }

  directive {
    attributes = [
      "client_metadata",
      "desired_delivery_mediums",
      "force_alias_creation",
      "message_action",
      "validation_data",
    ]
    reason = "Only steers the request that creates or changes the user; Cognito does not store it."
  }

  unchecked {
    attributes = ["password"]
    when       = object.status == "CONFIRMED" && config.temporary_password == null
    reason     = "AWS accepts the password but never returns it."
  }

  unchecked {
    attributes = ["temporary_password"]
    when       = object.status == "FORCE_CHANGE_PASSWORD"
    reason     = "AWS accepts the password but never returns it."
  }
}

rule "aws_cognito_user_group" {
  examined = true
  id       = join("@", concat(["${config.user_pool_id}/${config.name}"], compact([config.region])))
}

rule "aws_cognito_user_in_group" {
  examined = true
  id       = join("@", concat(["${config.user_pool_id},${config.group_name},${config.username}"], compact([config.region])))
}

rule "aws_cognito_user_pool" {
  read {
    attributes = ["schema"]
    confirm    = true
    reason     = "The provider reports a standard attribute only when asked, and then only if it matches the live one."
  }

  read {
    attributes = ["alias_attributes"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_cognito_user_pool_client" {
  implied {
    attributes = ["generate_secret"]
    equals     = try(length(object.client_secret), 0) > 0
    reason     = "Cognito reports a client secret exactly when one was generated."
  }

  read {
    attributes = ["generate_secret"]
    confirm    = (value == true) == (try(length(object.client_secret), 0) > 0)
    reason     = "Cognito reports a client secret exactly when one was generated."
  }

  read {
    attributes = ["token_validity_units"]
    confirm    = true
    reason     = "The provider leaves the default units out until asked, and then reports the live ones."
  }
}

rule "aws_cognito_user_pool_domain" {
  examined = true
  id       = join("@", concat([config.domain], compact([config.region])))
}

rule "aws_cognito_user_pool_ui_customization" {
  examined = true
  id       = join("@", concat(["${config.user_pool_id},${coalesce(config.client_id, "ALL")}"], compact([config.region])))

  read {
    attributes = ["image_file"]
    when       = length(compact([object.image_url])) == 0
    confirm    = false
    reason     = "The live customization has no image."
  }

  unverified {
    attributes = ["image_file"]
    when       = length(compact([object.image_url])) > 0
    reason     = "Cognito reports only the address of the image."
  }
}

rule "aws_cognito_identity_pool" {}

rule "aws_cognito_identity_provider" {
  id = join("@", concat(["${config.user_pool_id}:${config.provider_name}"], compact([config.region])))
}

rule "aws_cognito_resource_server" {
  id = join("@", concat(["${config.user_pool_id}|${config.identifier}"], compact([config.region])))
}

rule "aws_cognito_user" {
  id = join("@", concat(["${config.user_pool_id}/${config.username}"], compact([config.region])))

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
}

rule "aws_cognito_user_group" {
  id = join("@", concat(["${config.user_pool_id}/${config.name}"], compact([config.region])))
}

rule "aws_cognito_user_pool" {
  read {
    attributes = ["schema"]
    confirm    = true
    reason     = "The provider reports a standard attribute only when asked, and then only if it matches the live one."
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
  id = join("@", concat([config.domain], compact([config.region])))
}

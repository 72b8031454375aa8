rule "aws_kms_alias" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_kms_ciphertext" {
  unverified {
    attributes = ["context", "key_id", "plaintext"]
    reason     = "KMS keeps no record of an encryption, so the ciphertext exists only in the state that made it."
  }
}

rule "aws_kms_custom_key_store" {
  assumed {
    attributes = ["key_store_password", "xks_proxy_authentication_credential"]
    reason     = "AWS accepts the credential but never returns it."
  }

  unchecked {
    attributes = ["key_store_password"]
    when       = object.custom_key_store_type != "EXTERNAL_KEY_STORE"
    reason     = "AWS accepts the password but never returns it."
  }

  unchecked {
    attributes = ["xks_proxy_authentication_credential"]
    when       = object.custom_key_store_type == "EXTERNAL_KEY_STORE"
    reason     = "AWS accepts the credential but never returns it."
  }
}

rule "aws_kms_external_key" {
  examined = true

  read {
    attributes = ["key_spec"]
    witness "aws_kms_key" {
      region = object.region
      key_id = object.arn
    }
    confirm = value == witness.key_spec
    reason  = "The key's data source reports it."
  }
}

rule "aws_kms_grant" {
  examined = true

  directive {
    attributes = ["retire_on_delete"]
    reason     = "Only decides whether destroy retires or revokes the grant; KMS does not store it."
  }

  directive {
    attributes = ["grant_creation_tokens"]
    reason     = "Only authorises the request that creates the grant; KMS does not store it."
  }

  reimport {
    attributes = ["key_id"]
    when = anytrue([
      for it in [[value, live], [live, value]] : can(regex("^arn:[^:]+:kms:${object.region}:\\d+:key/${it[1]}$", it[0]))
    ])
    id     = "${value}:${object.grant_id}@${object.region}"
    reason = "The provider copies it from the import ID, which may hold the key's ID or its ARN."
  }

  read {
    attributes = ["constraints", "name", "retiring_principal"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_kms_key" {
  examined = true
}

rule "aws_kms_key_policy" {
  examined = true
  id       = join("@", concat([config.key_id], compact([config.region])))

  directive {
    attributes = ["bypass_policy_lockout_safety_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }

  equivalent {
    attributes  = ["key_id"]
    when        = can(regex("^arn:[^:]+:kms:${object.region}:\\d+:key/${live}$", value))
    overwritten = true
    reason      = "The ARN names the key that the provider reports by its ID."
  }
}

rule "aws_kms_replica_external_key" {
  examined = true
}

rule "aws_kms_replica_key" {
  examined = true
}

rule "aws_kms_external_key | aws_kms_key | aws_kms_replica_external_key | aws_kms_replica_key" {
  directive {
    attributes = ["deletion_window_in_days"]
    reason     = "The waiting period is sent only with the request to delete; AWS does not store it before then."
  }

  directive {
    attributes = ["bypass_policy_lockout_safety_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

rule "aws_kms_external_key | aws_kms_replica_external_key" {
  read {
    attributes = ["key_material_base64"]
    when       = object.key_state == "PendingImport"
    confirm    = false
    reason     = "The live key has no key material yet."
  }

  assumed {
    attributes = ["key_material_base64"]
    when       = object.key_state != "PendingImport"
    reason     = "AWS accepts key material but never returns it."
  }

  equivalent {
    attributes  = ["valid_to"]
    when        = timecmp(value, live) == 0
    overwritten = true
    reason      = "It is the same instant, which the provider reports in UTC."
  }
}

rule "aws_cloudwatch_event_archive | aws_cloudwatch_event_bus | aws_kinesis_stream | aws_secretsmanager_secret | aws_sns_topic | aws_sqs_queue | aws_ssm_parameter" {
  equivalent {
    attributes = ["key_id", "kms_key_id", "kms_key_identifier", "kms_master_key_id"]
    when = anytrue([
      for it in [[value, live], [live, value]] : it[0] == format(
        "arn:%s:kms:%s:%s:%s", split(":", object.arn)[1], object.region, split(":", object.arn)[4],
        startswith(it[1], "alias/") ? it[1] : "key/${it[1]}",
      )
    ])
    overwritten = true
    reason      = "One is the ARN of the key or alias that the other names in this account and region."
  }
}

rule "aws_kms_alias" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_kms_custom_key_store" {
  assumed {
    attributes = ["key_store_password", "xks_proxy_authentication_credential"]
    reason     = "AWS accepts the credential but never returns it."
  }
}

rule "aws_kms_external_key" {
  directive {
    attributes = ["deletion_window_in_days"]
    reason     = "The waiting period is sent only with the request to delete; AWS does not store it before then."
  }

  directive {
    attributes = ["bypass_policy_lockout_safety_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }

  assumed {
    attributes = ["key_material_base64"]
    when       = object.key_state != "PendingImport"
    reason     = "AWS accepts key material but never returns it."
  }

  unverified {
    attributes = ["key_material_base64"]
    when       = object.key_state == "PendingImport"
    reason     = "The live key has no key material yet."
  }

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
  directive {
    attributes = ["retire_on_delete"]
    reason     = "Only decides whether destroy retires or revokes the grant; KMS does not store it."
  }

  directive {
    attributes = ["grant_creation_tokens"]
    reason     = "Only authorises the request that creates the grant; KMS does not store it."
  }
}

rule "aws_kms_key" {
  directive {
    attributes = ["deletion_window_in_days"]
    reason     = "The waiting period is sent only with the request to delete; AWS does not store it before then."
  }

  directive {
    attributes = ["bypass_policy_lockout_safety_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

rule "aws_kms_key_policy" {
  id = join("@", concat([config.key_id], compact([config.region])))

  directive {
    attributes = ["bypass_policy_lockout_safety_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

rule "aws_kms_replica_external_key" {
  directive {
    attributes = ["deletion_window_in_days"]
    reason     = "The waiting period is sent only with the request to delete; AWS does not store it before then."
  }

  directive {
    attributes = ["bypass_policy_lockout_safety_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }

  unverified {
    attributes = ["key_material_base64"]
    when       = object.key_state == "PendingImport"
    reason     = "The live key has no key material yet."
  }

  assumed {
    attributes = ["key_material_base64"]
    reason     = "AWS accepts key material but never returns it."
  }
}

rule "aws_kms_replica_key" {
  directive {
    attributes = ["deletion_window_in_days"]
    reason     = "The waiting period is sent only with the request to delete; AWS does not store it before then."
  }

  directive {
    attributes = ["bypass_policy_lockout_safety_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

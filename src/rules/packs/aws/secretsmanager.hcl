rule "aws_secretsmanager_secret" {
  examined = true

  directive {
    attributes = ["recovery_window_in_days"]
    reason     = "The waiting period is sent only with the request to delete; AWS does not store it before then."
  }

  directive {
    attributes = ["force_overwrite_replica_secret"]
    reason     = "Only lets the provider overwrite a secret of the same name when it adds a replica; AWS does not store it."
  }
}

rule "aws_secretsmanager_secret_policy" {
  examined = true
  id       = join("@", concat([config.secret_arn], compact([config.region])))

  directive {
    attributes = ["block_public_policy"]
    reason     = "Only has the policy checked while it is being written; AWS does not store it."
  }
}

rule "aws_secretsmanager_secret_rotation" {
  examined = true
  id       = join("@", concat([config.secret_id], compact([config.region])))

  directive {
    attributes = ["rotate_immediately"]
    reason     = "Only decides whether changing the schedule also rotates the secret at once; AWS does not store it."
  }

  implied {
    attributes = ["secret_id"]
    when       = regex(":secret:(.*)-[A-Za-z0-9]{6}$", live)[0] == value
    witness "aws_secretsmanager_secret" {
      region = object.region
      name   = value
    }
    equals      = witness.arn == live ? value : null
    guessed     = true
    overwritten = true
    reason      = "The block names the secret that the provider reports by its ARN."
  }
}

rule "aws_secretsmanager_secret_version" {
  examined = true

  read {
    attributes = ["secret_string_wo_version"]
    confirm    = config.secret_string_wo == object.secret_string
    reason     = "The live secret is compared with the write-only value."
  }
  identifies {
    attributes = ["version_id"]
    reason     = "Its `arn` is that of the secret, which all versions share."
  }

  reimport {
    attributes = ["secret_id"]
    when       = value != live && contains(concat([object.arn], regex("^(.*:secret:(.*))-[A-Za-z0-9]{6}$", object.arn)), value)
    id         = "${value}|${object.version_id}@${object.region}"
    confirm    = probed.arn == object.arn
    reason     = "The provider copies it from the import ID, which may hold the name or the ARN."
  }
}

rule "aws_secretsmanager_tag" {
  id = join("@", concat(["${config.secret_id},${config.key}"], compact([config.region])))
}

rule "aws_lambda_alias" {
  examined = true
  id       = join("@", concat(["${config.function_name}/${config.name}"], compact([config.region])))
}

rule "aws_lambda_code_signing_config" {
  examined = true
}

rule "aws_lambda_event_source_mapping" {
  equivalent {
    attributes  = ["starting_position_timestamp"]
    when        = timecmp(value, live) == 0
    overwritten = true
    reason      = "It is the same instant, which the provider reports in UTC."
  }
}

rule "aws_lambda_function" {
  examined = true
  id       = join("@", concat([config.function_name], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the function in place on destroy; AWS does not store it."
  }

  directive {
    attributes = ["replace_security_groups_on_destroy", "replacement_security_group_ids"]
    reason     = "Only tells the provider to swap the function's security groups before it deletes it."
  }

  reimport {
    attributes = ["function_name"]
    when       = value != live && (value == object.arn || endswith(object.arn, ":function:${value}"))
    id         = "${value}@${object.region}"
    reason     = "The provider copies it from the import ID, which may be the name or the ARN."
  }

  directive {
    attributes = ["publish"]
    when       = !value
    reason     = "While it is false, the provider publishes nothing, and Lambda does not store it."
  }

  read {
    attributes = ["publish"]
    when       = value && object.version == "$LATEST"
    confirm    = false
    reason     = "The function has no published version yet."
  }

  read {
    attributes = ["publish"]
    when       = value && object.version != "$LATEST"
    witness "aws_lambda_function" {
      region        = object.region
      function_name = object.function_name
      qualifier     = object.version
    }
    confirm = anytrue([
      for name in [
        "architectures", "code_sha256", "dead_letter_config", "environment", "ephemeral_storage", "file_system_config", "handler",
        "kms_key_arn", "layers", "logging_config", "memory_size", "role", "runtime", "timeout", "tracing_config", "vpc_config",
      ] : length(distinct([for it in [witness[name], object[name]] : replace(jsonencode(it), "/null|\"\"|\\[\\]|\\{\\}/", "")])) > 1
    ]) ? false : length(object.image_config) + length(object.snap_start) == 0 || witness.last_modified == object.last_modified ? true : null
    reason = "The newest published version is compared with the function's code and settings."
  }

  directive {
    attributes = ["publish_to"]
    when       = config.publish != true
    reason     = "It only says where a version is published, and this block publishes none."
  }

  unverified {
    attributes = ["publish_to"]
    reason     = "An update publishes a version there, and the provider does not report whether one has been."
  }

  unchecked {
    attributes = ["publish_to"]
    when       = false
    reason     = "It only says where a version is published, and is no setting of the function."
  }

  implied {
    attributes = ["environment"]
    # Only `publish` makes the provider plan a change for it. A `config` with an ARN is the stored object.
    when        = (config.publish == true || config.arn != null) && length(live) == 0 && try(length(value[0].variables), 0) == 0 && length(value) == 1
    equals      = value
    overwritten = true
    reason      = "Lambda reports no environment for one that has no variables."
  }
}

rule "aws_lambda_function_event_invoke_config" {
  examined = true
  id       = join("@", concat([join(":", compact([config.function_name, config.qualifier]))], compact([config.region])))

  reimport {
    attributes = ["function_name"]
    when = value != live && anytrue([
      for it in [[value, live], [live, value]] : can(regex("^arn:[^:]+:lambda:${object.region}:\\d+:function:${it[1]}$", it[0]))
    ])
    id     = "${join(":", compact([value, object.qualifier]))}@${object.region}"
    reason = "The provider copies it from the import ID, which may hold the name or the ARN."
  }
}

rule "aws_lambda_function_recursion_config" {
  id = join("@", concat([config.function_name], compact([config.region])))
}

rule "aws_lambda_function_url" {
  examined = true
  id       = join("@", concat([join("/", compact([config.function_name, config.qualifier]))], compact([config.region])))
}

rule "aws_lambda_invocation" {
  unverified {
    attributes = ["function_name", "input", "lifecycle_scope", "qualifier", "terraform_key", "triggers"]
    reason     = "Lambda keeps no record of an invocation, so nothing shows that it took place."
  }
}

rule "aws_lambda_layer_version" {
  examined = true

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the layer version in place on destroy; AWS does not store it."
  }

  equivalent {
    attributes  = ["layer_name"]
    when        = value == object.layer_arn
    overwritten = true
    reason      = "The ARN names the layer that the provider reports by its name."
  }
}

rule "aws_lambda_layer_version_permission" {
  examined = true
  id       = join("@", concat(["${config.layer_name},${config.version_number}"], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the permission in place on destroy; AWS does not store it."
  }

  reimport {
    attributes = ["layer_name"]
    when = value != live && anytrue([
      for it in [[value, live], [live, value]] : can(regex("^arn:[^:]+:lambda:${object.region}:\\d+:layer:${it[1]}$", it[0]))
    ])
    id      = "${value},${object.version_number}@${object.region}"
    confirm = probed.policy == object.policy
    reason  = "The provider copies it from the import ID, which may hold the name or the ARN."
  }

  read {
    attributes = ["organization_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_lambda_permission" {
  examined = true
  id = join("@", concat(
    [format("%s/%s", (
      config.qualifier == null
      ? config.function_name
      : "${regex("^(?:arn:.*:function:)?([^:]+)$", config.function_name)[0]}:${config.qualifier}"
    ), config.statement_id)],
    compact([config.region]),
  ))

  equivalent {
    attributes = ["function_name"]
    when       = endswith(value, ":function:${live}")
    reason     = "The ARN names the function that import reports by its name."
  }

  equivalent {
    attributes  = ["principal"]
    when        = can(regex("^\\d{12}$", value)) && endswith(live, ":iam::${value}:root")
    overwritten = true
    reason      = "Lambda stores an account's number as the ARN of its root."
  }

  read {
    attributes = ["event_source_token", "function_url_auth_type", "principal_org_id", "source_account", "source_arn"]
    confirm    = false
    reason     = "The provider reports this condition whenever the live object has it."
  }

  read {
    attributes = ["invoked_via_function_url"]
    when       = live != true
    confirm    = value != true
    reason     = "The provider reports this condition whenever the live object has it."
  }

  distinguishes {
    attributes = ["function_name"]
    when       = !strcontains(value, ":")
    reason     = "The ID is only the statement ID, which is unique only in the policy of one function, version or alias."
  }

  distinguishes {
    attributes = ["function_name"]
    when       = startswith(value, "arn:")
    reason     = "The ID is only the statement ID, which is unique only in the policy of one function, version or alias."
  }

  distinguishes {
    attributes = ["qualifier"]
    reason     = "The ID is only the statement ID, which is unique only in the policy of one function, version or alias."
  }
}

rule "aws_lambda_provisioned_concurrency_config" {
  examined = true
  id       = join("@", concat(["${config.function_name},${config.qualifier}"], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the provisioned concurrency in place on destroy; AWS does not store it."
  }

  reimport {
    attributes = ["function_name"]
    when = value != live && anytrue([
      for it in [[value, live], [live, value]] : can(regex("^arn:[^:]+:lambda:${object.region}:\\d+:function:${it[1]}$", it[0]))
    ])
    id     = "${value},${object.qualifier}@${object.region}"
    reason = "The provider copies it from the import ID, which may hold the name or the ARN."
  }
}

rule "aws_lambda_function | aws_lambda_layer_version" {
  read {
    attributes = ["filename"]
    confirm    = filebase64sha256(value) == object.code_sha256
    reason     = "Lambda reports the SHA-256 of the deployed package, which is compared with that of the file."
  }

  read {
    attributes = ["source_code_hash"]
    confirm = (
      contains([filemd5(config.filename), filesha1(config.filename), filesha256(config.filename), filebase64sha512(config.filename)], value)
      ? filebase64sha256(config.filename) == object.code_sha256 : null
    )
    reason = "It is another hash of the file that was deployed."
  }

  read {
    attributes = ["source_code_hash"]
    when       = can(regex("^[A-Za-z0-9+/]{43}=$", value))
    # It may be a hash of something else than the package, so by itself it replaces no layer whose package is in S3.
    confirm = (
      value == object.code_sha256 ? true :
      can(object.layer_arn) && config.s3_key != null ? null :
      try(filebase64sha256(config.filename) == object.code_sha256, false) ? null : false
    )
    reason = "Lambda reports the SHA-256 of the deployed package."
  }

  read {
    attributes = ["s3_bucket", "s3_key", "s3_object_version"]
    witness "aws_s3_object" {
      region        = object.region
      bucket        = config.s3_bucket
      key           = config.s3_key
      version_id    = config.s3_object_version
      checksum_mode = "ENABLED"
      download_body = false
    }
    confirm = (
      can(regex("=$", witness.checksum_sha256)) ? witness.checksum_sha256 == object.code_sha256 :
      witness.content_length == object.source_code_size ? null : false
    )
    reason = "The object's SHA-256, or failing that its size, is compared with that of the deployed package."
  }

  read {
    attributes = ["s3_bucket", "s3_key", "s3_object_version"]
    when       = object.source_code_size <= 64 * 1024 * 1024
    witness "aws_s3_object" {
      region        = object.region
      bucket        = config.s3_bucket
      key           = config.s3_key
      version_id    = config.s3_object_version
      download_body = true
    }
    confirm = join("", [
      # One hash is in hexadecimal and the other in base64, so both are written out in bits.
      for digit in split("", base64_digest("sha256", witness.body_base64)) : format("%04b", parseint(digit, 16))
      ]) == substr(join("", [
        for digit in split("", trimsuffix(object.code_sha256, "=")) :
        format("%06b", index(split("", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"), digit))
    ]), 0, 256)
    reason = "The object was downloaded, and its SHA-256 compared with that of the deployed package."
  }
}

rule "aws_lambda_alias" {
  id = join("@", concat(["${config.function_name}/${config.name}"], compact([config.region])))
}

rule "aws_lambda_event_source_mapping" {}

rule "aws_lambda_function" {
  id = join("@", concat([config.function_name], compact([config.region])))

  read {
    attributes = ["filename"]
    confirm    = filebase64sha256(value) == object.code_sha256
    reason     = "Lambda reports the SHA-256 of the deployed package, which is compared with that of the file."
  }

  read {
    attributes = ["source_code_hash"]
    confirm    = value == object.code_sha256
    reason     = "Lambda reports the SHA-256 of the deployed package."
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

  assumed {
    attributes = ["s3_bucket", "s3_key", "s3_object_version"]
    reason     = "Lambda copies the package and does not report where in S3 it came from."
  }

  unverified {
    attributes = ["publish"]
    when       = value && object.version == "$LATEST"
    reason     = "The function has no published version yet."
  }

  directive {
    attributes = ["publish"]
    when       = !value || object.version != "$LATEST"
    reason     = "Only tells the provider to publish a version after each change; Lambda does not store it."
  }

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the function in place on destroy; AWS does not store it."
  }

  directive {
    attributes = ["replace_security_groups_on_destroy", "replacement_security_group_ids"]
    reason     = "Only tells the provider to swap the function's security groups before it deletes it."
  }
}

rule "aws_lambda_function_event_invoke_config" {
  id = join("@", concat([join(":", compact([config.function_name, config.qualifier]))], compact([config.region])))
}

rule "aws_lambda_function_url" {
  id = join("@", concat([join("/", compact([config.function_name, config.qualifier]))], compact([config.region])))
}

rule "aws_lambda_layer_version" {
  read {
    attributes = ["filename"]
    confirm    = filebase64sha256(value) == object.code_sha256
    reason     = "Lambda reports the SHA-256 of the deployed package, which is compared with that of the file."
  }

  read {
    attributes = ["source_code_hash"]
    confirm    = value == object.code_sha256
    reason     = "Lambda reports the SHA-256 of the deployed package."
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

  assumed {
    attributes = ["s3_bucket", "s3_key", "s3_object_version"]
    reason     = "Lambda copies the package and does not report where in S3 it came from."
  }

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the layer version in place on destroy; AWS does not store it."
  }
}

rule "aws_lambda_layer_version_permission" {
  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the permission in place on destroy; AWS does not store it."
  }
}

rule "aws_lambda_permission" {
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
}

rule "aws_lambda_provisioned_concurrency_config" {
  id = join("@", concat(["${config.function_name},${config.qualifier}"], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the provisioned concurrency in place on destroy; AWS does not store it."
  }
}

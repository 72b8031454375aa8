rule "aws_s3_access_point" {
  examined = true
}

rule "aws_s3_account_public_access_block" {
  examined = true
  id       = config.account_id
}

rule "aws_s3_bucket" {
  examined = true
  id       = join("@", concat([config.bucket], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the bucket's objects when it destroys the resource; AWS does not store it."
  }

  read {
    attributes = ["acl"]
    confirm = join(",", sort(flatten([
      for grant in object.grant : [for permission in grant.permissions : "${grant.type == "Group" ? basename(grant.uri) : "Account"} ${permission}"]
      ]))) == {
      private            = "Account FULL_CONTROL"
      public-read        = "Account FULL_CONTROL,AllUsers READ"
      public-read-write  = "Account FULL_CONTROL,AllUsers READ,AllUsers WRITE"
      authenticated-read = "Account FULL_CONTROL,AuthenticatedUsers READ"
      log-delivery-write = "Account FULL_CONTROL,LogDelivery READ_ACP,LogDelivery WRITE"
    }[value] ? null : false
    reason = "The bucket's grants are not those that the canned ACL stands for."
  }

  read {
    attributes = ["acl"]
    when       = value != "aws-exec-read" && !startswith(value, "bucket-owner-")
    witness "aws_canonical_user_id" {}
    confirm = one([for grant in object.grant : grant.id if grant.type != "Group"]) == witness.id ? true : null
    reason  = "The bucket's grants are those that the canned ACL stands for, and the account with full control is this one."
  }

  unverified {
    attributes = ["acl"]
    when       = value != null
    reason     = "S3 stores grants, not the name of a canned ACL, and they may be to another account than the bucket's owner."
  }
}

rule "aws_s3_bucket_accelerate_configuration" {
  examined = true
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_acl" {
  examined = true
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))

  reimport {
    attributes = ["acl", "expected_bucket_owner"]
    when       = config.acl != "aws-exec-read" && (config.acl != null || object.acl != "" || config.expected_bucket_owner != null || object.expected_bucket_owner != "")
    id = format("%s@%s", join(",", compact([
      object.bucket,
      config.expected_bucket_owner,
      join(",", sort([
        for grant in object.access_control_policy[0].grant : format("%s %s", (
          grant.grantee[0].type == "Group" ? basename(grant.grantee[0].uri) :
          grant.grantee[0].id == object.access_control_policy[0].owner[0].id ? "Owner" : "Other"
        ), grant.permission)
        ])) == try({
        private            = "Owner FULL_CONTROL"
        public-read        = "AllUsers READ,Owner FULL_CONTROL"
        public-read-write  = "AllUsers READ,AllUsers WRITE,Owner FULL_CONTROL"
        authenticated-read = "AuthenticatedUsers READ,Owner FULL_CONTROL"
        log-delivery-write = "LogDelivery READ_ACP,LogDelivery WRITE,Owner FULL_CONTROL"
      }[config.acl], null) ? config.acl : null,
    ])), object.region)
    reason = "The provider copies the canned ACL from the import ID, so the ID names it only if the bucket's grants are those that it stands for."
  }

  unchecked {
    attributes  = ["acl"]
    when        = config.acl == "aws-exec-read"
    even_if_set = true
    reason      = "The provider copies this canned ACL from the import ID, and the grants do not show which account is that of EC2."
  }
}

rule "aws_s3_bucket_analytics_configuration" {
  examined = true
  id       = join("@", concat(["${config.bucket}:${config.name}"], compact([config.region])))
}

rule "aws_s3_bucket_cors_configuration" {
  examined = true
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_intelligent_tiering_configuration" {
  examined = true
  id       = join("@", concat(["${config.bucket}:${config.name}"], compact([config.region])))
}

rule "aws_s3_bucket_inventory" {
  examined = true
  id       = join("@", concat(["${config.bucket}:${config.name}"], compact([config.region])))
}

rule "aws_s3_bucket_lifecycle_configuration" {
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_logging" {
  examined = true
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_metric" {
  examined = true
  id       = join("@", concat(["${config.bucket}:${config.name}"], compact([config.region])))
}

rule "aws_s3_bucket_notification" {
  examined = true
  id       = join("@", concat([config.bucket], compact([config.region])))
}

rule "aws_s3_bucket_object" {
  examined = true
}

rule "aws_s3_bucket_object_lock_configuration" {
  examined = true
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))

  directive {
    attributes = ["token"]
    reason     = "Only authorises the request on a bucket with Object Lock; S3 does not store it."
  }
}

rule "aws_s3_bucket_ownership_controls" {
  examined = true
  id       = join("@", concat([config.bucket], compact([config.region])))
}

rule "aws_s3_bucket_policy" {
  examined = true
  id       = join("@", concat([config.bucket], compact([config.region])))
}

rule "aws_s3_bucket_public_access_block" {
  examined = true
  id       = join("@", concat([config.bucket], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the block in place on destroy; AWS does not store it."
  }
}

rule "aws_s3_bucket_replication_configuration" {
  examined = true
  id       = join("@", concat([config.bucket], compact([config.region])))

  directive {
    attributes = ["token"]
    reason     = "Only authorises the request on a bucket with Object Lock; S3 does not store it."
  }
}

rule "aws_s3_bucket_request_payment_configuration" {
  examined = true
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_server_side_encryption_configuration" {
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_versioning" {
  examined = true
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))

  directive {
    attributes = ["mfa"]
    reason     = "Only authenticates the request that changes versioning; S3 does not store it."
  }

  equivalent {
    attributes  = ["versioning_configuration.mfa_delete"]
    when        = value == "Disabled" && length(compact([live])) == 0
    overwritten = true
    reason      = "S3 leaves it out until it has been set once, and it is then disabled."
  }
}

rule "aws_s3_bucket_website_configuration" {
  examined = true
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_directory_bucket" {
  examined = true
  id       = join("@", concat([config.bucket], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the bucket's objects when it destroys the resource; AWS does not store it."
  }
}

rule "aws_s3_object" {
  examined = true

  read {
    attributes = ["checksum_algorithm"]
    probe      = { checksum_algorithm = value }
    confirm    = try(length(probed["checksum_${lower(value)}"]), 0) > 0
    reason     = "S3 returns a checksum of this kind, on request, only if the object was stored with one."
  }

  unchecked {
    attributes = ["checksum_algorithm"]
    reason     = "The provider asks for the object's checksum only when this is set."
  }

  directive {
    attributes = ["override_provider"]
    reason     = "Only keeps the provider's default tags off this object; the tags themselves are compared."
  }
}

rule "aws_s3_object_copy" {
  examined = true
  id       = config.key

  read {
    attributes = ["source"]
    when       = can(regex("^/?[^/:]+/[^?%]+$", value))
    witness "aws_s3_object" {
      region        = object.region
      bucket        = regex("^/?([^/]+)/", value)[0]
      key           = regex("^/?[^/]+/(.+)$", value)[0]
      download_body = false
    }
    confirm = witness.etag == object.etag ? true : null
    reason  = "The copy has the ETag of this object."
  }

  unverified {
    attributes = ["source"]
    reason     = "S3 does not record what an object was copied from, and nothing shows that this object has the copy's ETag."
  }

  unchecked {
    attributes = ["copy_if_*", "expected_*", "*_directive", "override_provider", "request_payer", "source_customer_*"]
    when       = false
    reason     = "It is part of the request that makes the copy, and no setting of the object."
  }

  unchecked {
    attributes = ["customer_key"]
    when       = length(compact([object.customer_algorithm])) > 0
    reason     = "S3 never returns the key."
  }

  distinguishes {
    attributes = ["bucket"]
    reason     = "The ID is only the key."
  }

  unverified {
    attributes = ["acl", "checksum_algorithm", "expires", "grant", "kms_encryption_context"]
    reason     = "S3 stores it with the copy, but the provider never reads it back."
  }
}

rule "aws_s3tables_table_bucket" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the bucket's tables when it destroys the resource; AWS does not store it."
  }
}

rule "aws_s3vectors_vector_bucket" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the bucket's indexes when it destroys the resource; AWS does not store it."
  }
}

rule "aws_s3_bucket_accelerate_configuration | aws_s3_bucket_cors_configuration | aws_s3_bucket_lifecycle_configuration | aws_s3_bucket_logging | aws_s3_bucket_object_lock_configuration | aws_s3_bucket_request_payment_configuration | aws_s3_bucket_server_side_encryption_configuration | aws_s3_bucket_versioning | aws_s3_bucket_website_configuration" {
  reimport {
    attributes = ["expected_bucket_owner"]
    when       = compact([value]) != compact([live])
    id         = "${join(",", compact([object.bucket, value]))}@${object.region}"
    reason     = "The provider copies it from the import ID, and S3 refuses the read if another account owns the bucket."
  }
}

rule "aws_s3_bucket_intelligent_tiering_configuration | aws_s3_bucket_inventory | aws_s3_bucket_metric" {
  read {
    attributes = ["filter"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_s3_object | aws_s3_bucket_object" {
  id = join("@", concat(["${config.bucket}/${config.key}"], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to lift legal holds and retention on destroy; S3 does not store it."
  }

  read {
    attributes = ["content"]
    confirm    = md5(value) == object.etag ? true : null
    reason     = "The object's ETag is the MD5 of this content."
  }

  read {
    attributes = ["content"]
    witness "aws_s3_object" {
      region        = object.region
      bucket        = object.bucket
      key           = object.key
      download_body = true
    }
    confirm = witness.body_base64 == null ? null : base64encode(value) == witness.body_base64
    reason  = "The object's body was downloaded and compared."
  }

  read {
    attributes = ["content_base64"]
    witness "aws_s3_object" {
      region        = object.region
      bucket        = object.bucket
      key           = object.key
      download_body = true
    }
    confirm = witness.body_base64 == null ? null : value == witness.body_base64
    reason  = "The object's body was downloaded and compared."
  }

  read {
    attributes = ["source"]
    confirm    = filemd5(value) == object.etag ? true : null
    reason     = "The object's ETag is the MD5 of this file."
  }

  read {
    attributes = ["source"]
    when       = try(tonumber(split("-", object.etag)[1]), 1) <= 12
    witness "aws_s3_object" {
      region        = object.region
      bucket        = object.bucket
      key           = object.key
      download_body = true
    }
    confirm = witness.body_base64 == null ? null : filebase64(value) == witness.body_base64
    reason  = "The object's body was downloaded and compared with the file."
  }

  read {
    attributes = ["source_hash"]
    confirm    = value == object.etag ? true : null
    reason     = "It is the object's ETag."
  }

  read {
    attributes = ["source_hash"]
    confirm    = contains([filemd5(config.source), filesha1(config.source), filesha256(config.source), filebase64sha256(config.source)], value) ? true : null
    reason     = "It is a hash of the source file, which is checked against the object in its own right."
  }

  unverified {
    attributes = ["acl"]
    reason     = "The provider never reads an object's grants, so they may differ from this ACL."
  }

  unverified {
    attributes = ["source"]
    when       = value != null && try(tonumber(split("-", object.etag)[1]), 1) > 12
    reason     = "The object was uploaded in more than twelve parts, so its ETag is no hash of the file, and it may be too large to download."
  }

  unchecked {
    attributes = ["content", "content_base64", "source"]
    when       = config.content == null && config.content_base64 == null && config.source == null && object.etag != md5("")
    reason     = "The block gives no body, and the live object is not empty."
  }

  equivalent {
    attributes = ["key"]
    when       = length(distinct([for key in [value, live] : replace(replace(trimprefix(key, "./"), "/^/+/", ""), "//+/", "/")])) == 1
    reason     = "The provider drops leading and repeated slashes from a key."
  }

  read {
    attributes = ["kms_key_id"]
    witness "aws_s3_object" {
      region        = object.region
      bucket        = object.bucket
      key           = object.key
      download_body = false
    }
    confirm = value == witness.sse_kms_key_id
    reason  = "The provider leaves out the key that AWS manages for S3, and its data source reports every key."
  }

  equivalent {
    attributes  = ["object_lock_retain_until_date"]
    when        = timecmp(value, live) == 0
    overwritten = true
    reason      = "It is the same instant, which the provider reports in UTC."
  }
}

rule "aws_s3_bucket_lifecycle_configuration | aws_s3_bucket_replication_configuration" {
  implied {
    attributes  = ["rule"]
    when        = join(",", value[*].id) != join(",", live[*].id) && sort(value[*].id) == sort(live[*].id)
    equals      = [for id in value[*].id : one([for rule in live : rule if rule.id == id])]
    guessed     = true
    overwritten = true
    reason      = "The order of the rules means nothing to S3, so the live rules are put in the block's order."
  }
}

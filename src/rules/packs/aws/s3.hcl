rule "aws_s3_access_point" {}

rule "aws_s3_account_public_access_block" {
  id = config.account_id
}

rule "aws_s3_bucket" {
  id = join("@", concat([config.bucket], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the bucket's objects when it destroys the resource; AWS does not store it."
  }

  read {
    attributes = ["acl"]
    confirm = length([for grant in object.grant : grant if grant.type != "Group"]) == 1 && join(",", sort(flatten([
      for grant in object.grant : [for permission in grant.permissions : "${basename(grant.uri)} ${permission}"] if grant.type == "Group"
      ]))) == {
      private            = ""
      public-read        = "AllUsers READ"
      public-read-write  = "AllUsers READ,AllUsers WRITE"
      authenticated-read = "AuthenticatedUsers READ"
      log-delivery-write = "LogDelivery READ_ACP,LogDelivery WRITE"
    }[value]
    reason = "The bucket's grants are compared with those that the canned ACL stands for."
  }

  unverified {
    attributes = ["acl"]
    reason     = "S3 stores grants, not the name of a canned ACL, and the live grants may differ."
  }
}

rule "aws_s3_bucket_accelerate_configuration" {
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_acl" {
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))

  unverified {
    attributes = ["acl"]
    reason     = "The provider takes the canned ACL from the import ID and never checks it against the grants."
  }
}

rule "aws_s3_bucket_cors_configuration" {
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_intelligent_tiering_configuration" {
  id = join("@", concat(["${config.bucket}:${config.name}"], compact([config.region])))
}

rule "aws_s3_bucket_inventory" {
  id = join("@", concat(["${config.bucket}:${config.name}"], compact([config.region])))
}

rule "aws_s3_bucket_lifecycle_configuration" {
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_logging" {
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_bucket_metric" {
  id = join("@", concat(["${config.bucket}:${config.name}"], compact([config.region])))
}

rule "aws_s3_bucket_notification" {
  id = join("@", concat([config.bucket], compact([config.region])))
}

rule "aws_s3_bucket_object" {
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
    when       = !strcontains(object.etag, "-")
    witness "aws_s3_object" {
      region        = object.region
      bucket        = object.bucket
      key           = object.key
      download_body = true
    }
    confirm = witness.body_base64 == null ? null : filebase64(value) == witness.body_base64
    reason  = "The object's body was downloaded and compared with the file."
  }

  assumed {
    attributes = ["source"]
    when       = strcontains(object.etag, "-")
    reason     = "The object was uploaded in parts, so its ETag is no hash of the file, and it may be too large to download."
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
}

rule "aws_s3_bucket_object_lock_configuration" {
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
  id = join("@", concat([config.bucket], compact([config.region])))
}

rule "aws_s3_bucket_policy" {
  id = join("@", concat([config.bucket], compact([config.region])))
}

rule "aws_s3_bucket_public_access_block" {
  id = join("@", concat([config.bucket], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the block in place on destroy; AWS does not store it."
  }
}

rule "aws_s3_bucket_replication_configuration" {
  id = join("@", concat([config.bucket], compact([config.region])))

  directive {
    attributes = ["token"]
    reason     = "Only authorises the request on a bucket with Object Lock; S3 does not store it."
  }
}

rule "aws_s3_bucket_request_payment_configuration" {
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
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))

  directive {
    attributes = ["mfa"]
    reason     = "Only authenticates the request that changes versioning; S3 does not store it."
  }
}

rule "aws_s3_bucket_website_configuration" {
  id = join("@", concat(
    [join(",", concat([config.bucket], compact([config.expected_bucket_owner])))],
    compact([config.region]),
  ))
}

rule "aws_s3_directory_bucket" {
  id = join("@", concat([config.bucket], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the bucket's objects when it destroys the resource; AWS does not store it."
  }
}

rule "aws_s3_object" {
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
    when       = !strcontains(object.etag, "-")
    witness "aws_s3_object" {
      region        = object.region
      bucket        = object.bucket
      key           = object.key
      download_body = true
    }
    confirm = witness.body_base64 == null ? null : filebase64(value) == witness.body_base64
    reason  = "The object's body was downloaded and compared with the file."
  }

  assumed {
    attributes = ["source"]
    when       = strcontains(object.etag, "-")
    reason     = "The object was uploaded in parts, so its ETag is no hash of the file, and it may be too large to download."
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

  read {
    attributes = ["checksum_algorithm"]
    probe      = { checksum_algorithm = value }
    confirm    = try(length(probed["checksum_${lower(value)}"]), 0) > 0
    reason     = "S3 returns a checksum of this kind, on request, only if the object was stored with one."
  }

  directive {
    attributes = ["override_provider"]
    reason     = "Only keeps the provider's default tags off this object; the tags themselves are compared."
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

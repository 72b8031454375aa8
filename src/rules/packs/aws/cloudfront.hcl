rule "aws_cloudfront_cache_policy" {
  examined = true
}

rule "aws_cloudfront_connection_group" {
  directive {
    attributes = ["wait_for_deployment"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_cloudfront_continuous_deployment_policy" {
  examined = true
}

rule "aws_cloudfront_distribution" {
  directive {
    attributes = ["wait_for_deployment"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }

  directive {
    attributes = ["retain_on_delete"]
    reason     = "Only tells the provider to disable the distribution instead of deleting it; AWS does not store it."
  }
}

rule "aws_cloudfront_distribution_tenant" {
  directive {
    attributes = ["wait_for_deployment"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_cloudfront_field_level_encryption_config" {
  examined = true
}

rule "aws_cloudfront_field_level_encryption_profile" {
  examined = true
}

rule "aws_cloudfront_function" {
  examined = true
  id       = config.name

  read {
    attributes = ["publish"]
    when       = value && length(compact([object.live_stage_etag])) > 0
    witness "aws_cloudfront_function" {
      name  = object.name
      stage = "LIVE"
    }
    confirm = (
      witness.code == object.code && witness.runtime == object.runtime && compact([witness.comment]) == compact([object.comment])
      && try(sort(witness.key_value_store_associations), sort([])) == try(sort(object.key_value_store_associations), sort([]))
    )
    reason = "The published function is compared with the one in development."
  }
}

rule "aws_cloudfront_key_group" {
  examined = true
}

rule "aws_cloudfront_key_value_store" {
  examined = true
  id       = config.name
}

rule "aws_cloudfront_monitoring_subscription" {
  examined = true
  id       = config.distribution_id
}

rule "aws_cloudfront_origin_access_control" {
  examined = true
}

rule "aws_cloudfront_origin_access_identity" {
  examined = true
}

rule "aws_cloudfront_origin_request_policy" {
  examined = true
}

rule "aws_cloudfront_public_key" {
  examined = true
}

rule "aws_cloudfront_realtime_log_config" {
  examined = true
}

rule "aws_cloudfront_response_headers_policy" {
  examined = true
}

rule "aws_cloudfront_function | aws_cloudfront_connection_function" {
  read {
    attributes = ["publish"]
    when       = value && length(compact([object.live_stage_etag])) == 0
    confirm    = false
    reason     = "The function has never been published."
  }

  directive {
    attributes = ["publish"]
    when       = !value
    reason     = "While it is false, the provider publishes nothing, and CloudFront does not store it."
  }
}

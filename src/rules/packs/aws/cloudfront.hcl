rule "aws_cloudfront_cache_policy" {}

rule "aws_cloudfront_connection_group" {
  directive {
    attributes = ["wait_for_deployment"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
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

rule "aws_cloudfront_function" {
  id = config.name

  unverified {
    attributes = ["publish"]
    when       = value && object.live_stage_etag == ""
    reason     = "The function has never been published."
  }

  directive {
    attributes = ["publish"]
    reason     = "Only tells the provider to publish the function after each change; CloudFront does not store it."
  }
}

rule "aws_cloudfront_key_group" {}

rule "aws_cloudfront_origin_access_control" {}

rule "aws_cloudfront_origin_access_identity" {}

rule "aws_cloudfront_origin_request_policy" {}

rule "aws_cloudfront_public_key" {}

rule "aws_cloudfront_response_headers_policy" {}

rule "aws_api_gateway_account" {}

rule "aws_api_gateway_api_key" {
  examined = true
}

rule "aws_api_gateway_authorizer" {
  examined = true
}

rule "aws_api_gateway_base_path_mapping" {
  examined = true
  id = join("@", concat(
    [config.domain_name_id == null ? "${config.domain_name}/${config.base_path == null ? "" : config.base_path}" : null],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_client_certificate" {
  examined = true
}

rule "aws_api_gateway_deployment" {
  examined = true

  assumed {
    attributes = ["triggers"]
    reason     = "Exists only in state, so nothing shows whether the deployment was made with these values."
  }

  assumed {
    attributes = ["variables"]
    reason     = "Sent with the request that creates the deployment, and never returned."
  }
}

rule "aws_api_gateway_documentation_part" {
  examined = true
}

rule "aws_api_gateway_documentation_version" {
  examined = true
  id       = join("@", concat(["${config.rest_api_id}/${config.version}"], compact([config.region])))
}

rule "aws_api_gateway_domain_name" {
  assumed {
    attributes = ["certificate_body", "certificate_chain", "certificate_private_key"]
    reason     = "API Gateway does not return an uploaded certificate."
  }

  unchecked {
    attributes = ["certificate_body", "certificate_chain", "certificate_private_key"]
    when       = length(compact([object.certificate_arn, object.regional_certificate_arn])) == 0
    reason     = "API Gateway does not return an uploaded certificate."
  }
}

rule "aws_api_gateway_gateway_response" {
  examined = true
  id       = join("@", concat(["${config.rest_api_id}/${config.response_type}"], compact([config.region])))
}

rule "aws_api_gateway_integration" {
  examined = true
  id = join("@", concat(
    ["${config.rest_api_id}/${config.resource_id}/${config.http_method}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_integration_response" {
  examined = true
  id = join("@", concat(
    ["${config.rest_api_id}/${config.resource_id}/${config.http_method}/${config.status_code}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_method" {
  examined = true
  id = join("@", concat(
    ["${config.rest_api_id}/${config.resource_id}/${config.http_method}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_method_response" {
  examined = true
  id = join("@", concat(
    ["${config.rest_api_id}/${config.resource_id}/${config.http_method}/${config.status_code}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_method_settings" {
  examined = true
  id = join("@", concat(
    ["${config.rest_api_id}/${config.stage_name}/${config.method_path}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_model" {
  examined = true
  id       = join("@", concat(["${config.rest_api_id}/${config.name}"], compact([config.region])))
}

rule "aws_api_gateway_request_validator" {
  examined = true
}

rule "aws_api_gateway_resource" {
  examined = true
}

rule "aws_api_gateway_rest_api" {
  unverified {
    attributes = ["body", "parameters"]
    reason     = "API Gateway turns the definition into resources, and returns neither the document nor the options that it was loaded with."
  }

  unchecked {
    attributes = ["parameters"]
    when       = config.body != null
    reason     = "API Gateway does not return the options that the definition was loaded with."
  }

  directive {
    attributes = ["fail_on_warnings", "put_rest_api_mode"]
    reason     = "Only steers how a definition is loaded; API Gateway does not store it."
  }

  equivalent {
    attributes  = ["binary_media_types"]
    when        = sort(value) == sort(live)
    overwritten = true
    reason      = "It has the same elements, and their order means nothing to AWS."
  }
}

rule "aws_api_gateway_rest_api_policy" {
  examined = true
  id       = join("@", concat([config.rest_api_id], compact([config.region])))
}

rule "aws_api_gateway_stage" {
  examined = true
  id       = join("@", concat(["${config.rest_api_id}/${config.stage_name}"], compact([config.region])))

  directive {
    attributes = ["cache_cluster_size"]
    when       = !object.cache_cluster_enabled && config.cache_cluster_enabled != true
    reason     = "Has no effect while the cache is off, as it is both here and on the live stage."
  }
}

rule "aws_api_gateway_usage_plan" {
  examined = true

  read {
    attributes = ["api_stages", "quota_settings", "throttle_settings"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_api_gateway_usage_plan_key" {
  examined = true
  id       = join("@", concat(["${config.usage_plan_id}/${config.key_id}"], compact([config.region])))

  distinguishes {
    attributes = ["usage_plan_id"]
    reason     = "The ID is that of the key, which can be in many plans."
  }
}

rule "aws_api_gateway_vpc_link" {
  examined = true
}

rule "aws_api_gateway_authorizer | aws_api_gateway_deployment | aws_api_gateway_model | aws_api_gateway_request_validator | aws_api_gateway_resource" {
  distinguishes {
    attributes = ["rest_api_id"]
    reason     = "The ID is unique only in its API."
  }
}

rule "aws_api_gateway_account" {}

rule "aws_api_gateway_api_key" {}

rule "aws_api_gateway_authorizer" {}

rule "aws_api_gateway_base_path_mapping" {
  id = join("@", concat(
    [config.domain_name_id == null ? "${config.domain_name}/${config.base_path == null ? "" : config.base_path}" : null],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_deployment" {
  assumed {
    attributes = ["triggers"]
    reason     = "Exists only in state, so nothing shows whether the deployment was made with these values."
  }

  assumed {
    attributes = ["variables"]
    reason     = "Sent with the request that creates the deployment, and never returned."
  }
}

rule "aws_api_gateway_domain_name" {
  assumed {
    attributes = ["certificate_body", "certificate_chain", "certificate_private_key"]
    reason     = "API Gateway does not return an uploaded certificate."
  }
}

rule "aws_api_gateway_gateway_response" {
  id = join("@", concat(["${config.rest_api_id}/${config.response_type}"], compact([config.region])))
}

rule "aws_api_gateway_integration" {
  id = join("@", concat(
    ["${config.rest_api_id}/${config.resource_id}/${config.http_method}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_integration_response" {
  id = join("@", concat(
    ["${config.rest_api_id}/${config.resource_id}/${config.http_method}/${config.status_code}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_method" {
  id = join("@", concat(
    ["${config.rest_api_id}/${config.resource_id}/${config.http_method}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_method_response" {
  id = join("@", concat(
    ["${config.rest_api_id}/${config.resource_id}/${config.http_method}/${config.status_code}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_method_settings" {
  id = join("@", concat(
    ["${config.rest_api_id}/${config.stage_name}/${config.method_path}"],
    compact([config.region]),
  ))
}

rule "aws_api_gateway_model" {
  id = join("@", concat(["${config.rest_api_id}/${config.name}"], compact([config.region])))
}

rule "aws_api_gateway_request_validator" {}

rule "aws_api_gateway_resource" {}

rule "aws_api_gateway_rest_api" {
  assumed {
    attributes = ["body"]
    reason     = "API Gateway turns the definition into resources and does not return the document."
  }

  directive {
    attributes = ["fail_on_warnings", "parameters", "put_rest_api_mode"]
    reason     = "Only steers how a definition is loaded; API Gateway does not store it."
  }
}

rule "aws_api_gateway_rest_api_policy" {
  id = join("@", concat([config.rest_api_id], compact([config.region])))
}

rule "aws_api_gateway_stage" {
  id = join("@", concat(["${config.rest_api_id}/${config.stage_name}"], compact([config.region])))

  directive {
    attributes = ["cache_cluster_size"]
    when       = !object.cache_cluster_enabled && config.cache_cluster_enabled != true
    reason     = "Has no effect while the cache is off, as it is both here and on the live stage."
  }
}

rule "aws_api_gateway_usage_plan" {}

rule "aws_api_gateway_usage_plan_key" {
  id = join("@", concat(["${config.usage_plan_id}/${config.key_id}"], compact([config.region])))
}

rule "aws_api_gateway_vpc_link" {}

rule "aws_apigatewayv2_api" {
  examined = true

  directive {
    attributes = ["fail_on_warnings"]
    reason     = "Only steers how a definition is loaded; API Gateway does not store it."
  }

  assumed {
    attributes = ["credentials_arn", "route_key", "target"]
    reason     = "Quick create turns these into a route and an integration, which the provider never reads back."
  }

  unverified {
    attributes = ["body"]
    reason     = "API Gateway turns the definition into routes and does not return the document."
  }

  unchecked {
    attributes = ["body", "target"]
    when       = object.protocol_type == "HTTP" && config.body == null && config.target == null
    reason     = "The API may have routes that a definition or quick create made, which the provider never reads."
  }

  unchecked {
    attributes = ["credentials_arn", "route_key"]
    when       = config.target != null
    reason     = "Quick create turns it into a route or an integration, which the provider never reads."
  }
}

rule "aws_apigatewayv2_api_mapping" {
  examined = true

  distinguishes {
    attributes = ["domain_name"]
    reason     = "The ID is unique only under its domain name."
  }
}

rule "aws_apigatewayv2_authorizer" {
  examined = true
}

rule "aws_apigatewayv2_deployment" {
  examined = true

  assumed {
    attributes = ["triggers"]
    reason     = "Exists only in state, so nothing shows whether the deployment was made with these values."
  }
}

rule "aws_apigatewayv2_domain_name" {
  id = join("@", concat([config.domain_name], compact([config.region])))
}

rule "aws_apigatewayv2_integration" {
  examined = true
}

rule "aws_apigatewayv2_integration_response" {
  examined = true
}

rule "aws_apigatewayv2_model" {
  examined = true
}

rule "aws_apigatewayv2_route" {
  examined = true
}

rule "aws_apigatewayv2_route_response" {
  examined = true
}

rule "aws_apigatewayv2_stage" {
  examined = true
  id       = join("@", concat(["${config.api_id}/${config.name}"], compact([config.region])))
}

rule "aws_apigatewayv2_vpc_link" {
  examined = true
}

rule "aws_apigatewayv2_authorizer | aws_apigatewayv2_deployment | aws_apigatewayv2_integration | aws_apigatewayv2_integration_response | aws_apigatewayv2_model | aws_apigatewayv2_route | aws_apigatewayv2_route_response | aws_apigatewayv2_stage" {
  distinguishes {
    attributes = ["api_id"]
    reason     = "The ID is unique only in its API."
  }
}

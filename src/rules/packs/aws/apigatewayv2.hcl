rule "aws_apigatewayv2_api" {
  assumed {
    attributes = ["body"]
    reason     = "API Gateway turns the definition into resources and does not return the document."
  }

  directive {
    attributes = ["fail_on_warnings"]
    reason     = "Only steers how a definition is loaded; API Gateway does not store it."
  }

  assumed {
    attributes = ["credentials_arn", "route_key", "target"]
    reason     = "Quick create turns these into a route and an integration, which the provider never reads back."
  }
}

rule "aws_apigatewayv2_api_mapping" {}

rule "aws_apigatewayv2_authorizer" {}

rule "aws_apigatewayv2_deployment" {
  assumed {
    attributes = ["triggers"]
    reason     = "Exists only in state, so nothing shows whether the deployment was made with these values."
  }
}

rule "aws_apigatewayv2_domain_name" {
  id = join("@", concat([config.domain_name], compact([config.region])))
}

rule "aws_apigatewayv2_integration" {}

rule "aws_apigatewayv2_route" {}

rule "aws_apigatewayv2_stage" {
  id = join("@", concat(["${config.api_id}/${config.name}"], compact([config.region])))
}

rule "aws_apigatewayv2_vpc_link" {}

resource "aws_api_gateway_rest_api" "partners" {
  name              = "partners"
  put_rest_api_mode = "merge"

  endpoint_configuration {
    types = ["REGIONAL"]
  }
}

resource "aws_api_gateway_method" "status" {
  rest_api_id   = aws_api_gateway_rest_api.partners.id
  resource_id   = aws_api_gateway_rest_api.partners.root_resource_id
  http_method   = "GET"
  authorization = "NONE"
}

resource "aws_api_gateway_integration" "status" {
  rest_api_id = aws_api_gateway_rest_api.partners.id
  resource_id = aws_api_gateway_method.status.resource_id
  http_method = aws_api_gateway_method.status.http_method
  type        = "MOCK"

  request_templates = { "application/json" = jsonencode({ statusCode = 200 }) }
}

resource "aws_api_gateway_deployment" "partners" {
  rest_api_id = aws_api_gateway_rest_api.partners.id

  triggers = {
    redeployment = sha1(jsonencode([aws_api_gateway_method.status.id, aws_api_gateway_integration.status.id]))
  }

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_api_gateway_stage" "live" {
  rest_api_id   = aws_api_gateway_rest_api.partners.id
  deployment_id = aws_api_gateway_deployment.partners.id
  stage_name    = "live"
}

resource "aws_apigatewayv2_api" "webhooks" {
  name             = "webhooks"
  protocol_type    = "HTTP"
  fail_on_warnings = true

  cors_configuration {
    allow_origins = ["https://www.example.com"]
    allow_methods = ["POST"]
  }
}

rule "aws_appsync_api_key" {}

rule "aws_appsync_datasource" {
  id = "${config.api_id}-${config.name}"
}

rule "aws_appsync_graphql_api" {
  assumed {
    attributes = ["schema"]
    reason     = "AppSync stores the schema, but the provider never reads it back."
  }
}

rule "aws_appsync_resolver" {
  id = "${config.api_id}-${config.type}-${config.field}"
}

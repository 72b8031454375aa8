rule "aws_appsync_api_key" {}

rule "aws_appsync_datasource" {
  id = join("@", concat(["${config.api_id}-${config.name}"], compact([config.region])))
}

rule "aws_appsync_graphql_api" {
  unverified {
    attributes = ["schema"]
    reason     = "AppSync stores the schema, but the provider never reads it back, so it may differ."
  }
}

rule "aws_appsync_resolver" {
  id = join("@", concat(["${config.api_id}-${config.type}-${config.field}"], compact([config.region])))
}

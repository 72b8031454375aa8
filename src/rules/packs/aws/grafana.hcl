rule "aws_grafana_workspace_api_key" {
  unverified {
    attributes = ["key_name", "key_role", "seconds_to_live", "workspace_id"]
    reason     = "The provider never reads the key back."
  }
}

rule "aws_grafana_workspace_saml_configuration" {
  read {
    attributes = ["workspace_id"]
    confirm    = value == object.id
    reason     = "The object's ID is this value."
  }
}

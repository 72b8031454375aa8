rule "aws_glacier_vault" {
  id = config.name
}

rule "aws_glacier_vault_lock" {
  id = config.vault_name

  directive {
    attributes = ["ignore_deletion_error"]
    reason     = "Only tells the provider to ignore a failure on destroy."
  }
}

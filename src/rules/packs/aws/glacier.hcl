rule "aws_glacier_vault" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_glacier_vault_lock" {
  id = join("@", concat([config.vault_name], compact([config.region])))

  directive {
    attributes = ["ignore_deletion_error"]
    reason     = "Only tells the provider to ignore a failure on destroy."
  }
}

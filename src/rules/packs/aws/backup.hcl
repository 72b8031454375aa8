rule "aws_backup_plan" {}

rule "aws_backup_selection" {}

rule "aws_backup_vault" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the vault's recovery points when it destroys the resource; AWS does not store it."
  }
}

rule "aws_backup_vault_lock_configuration" {
  id = join("@", concat([config.backup_vault_name], compact([config.region])))

  unverified {
    attributes = ["changeable_for_days"]
    reason     = "This decides whether the lock becomes permanent, and the provider never reads it back."
  }
}

rule "aws_backup_vault_policy" {
  id = join("@", concat([config.backup_vault_name], compact([config.region])))
}

rule "aws_account_primary_contact" {
  unverified {
    attributes = ["account_id"]
    reason     = "It selects the account, and the provider does not take it from the import ID."
  }
  unchecked {
    attributes = ["account_id"]
    when       = false
    reason     = "Without it, the block means the provider's own account."
  }
}

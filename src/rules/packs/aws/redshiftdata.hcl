rule "aws_redshiftdata_statement" {
  assumed {
    attributes = ["database", "db_user", "statement_name", "with_event"]
    reason     = "Part of the request that ran the statement, which the provider never reads back."
  }
  unchecked {
    attributes = ["db_user", "statement_name", "with_event"]
    when       = false
    reason     = "It only steered the creation, so the live object has no such setting to miss."
  }
}

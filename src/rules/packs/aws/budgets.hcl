rule "aws_budgets_budget" {
  id = "${config.account_id}:${config.name}"
}

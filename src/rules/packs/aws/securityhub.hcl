rule "aws_securityhub_account" {
  assumed {
    attributes = ["enable_default_standards"]
    guessed    = true
    reason     = "Took effect once, when Security Hub was enabled; AWS does not report it."
  }
}

rule "aws_applicationinsights_application" {
  assumed {
    attributes = ["auto_create", "grouping_type"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
  unchecked {
    attributes = ["auto_create", "grouping_type"]
    when       = false
    reason     = "It only steered the creation, so the live object has no such setting to miss."
  }
}

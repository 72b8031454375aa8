rule "aws_quicksight_analysis" {
  directive {
    attributes = ["recovery_window_in_days"]
    reason     = "The waiting period is sent only with the request to delete; AWS does not store it before then."
  }
}

rule "aws_quicksight_data_source" {
  assumed {
    attributes = ["credentials"]
    reason     = "AWS accepts credentials but never returns it."
  }
}

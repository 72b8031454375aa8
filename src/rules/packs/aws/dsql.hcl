rule "aws_dsql_cluster" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to lift deletion protection on destroy; AWS does not store it."
  }
}

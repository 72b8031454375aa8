rule "aws_codegurureviewer_repository_association" {
  unverified {
    attributes = ["repository"]
    reason     = "The provider never reads back which repository is associated."
  }
}

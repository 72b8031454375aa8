rule "aws_codecommit_repository" {
  id = config.repository_name

  read {
    attributes = ["default_branch"]
    decoy      = "reconcile-decoy"
    reason     = "The provider reports the default branch once state has one."
  }
}

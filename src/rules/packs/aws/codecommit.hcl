rule "aws_codecommit_repository" {
  id = join("@", concat([config.repository_name], compact([config.region])))

  read {
    attributes = ["default_branch"]
    decoy      = "reconcile-decoy"
    reason     = "The provider reports the default branch once state has one."
  }
}

rule "aws_codebuild_project" {}

rule "aws_codebuild_report_group" {
  directive {
    attributes = ["delete_reports"]
    reason     = "Only tells the provider to remove the group's reports when it destroys the resource; AWS does not store it."
  }
}

rule "aws_codebuild_source_credential" {
  assumed {
    attributes = ["token", "user_name"]
    reason     = "AWS accepts the credential but never returns it."
  }
}

rule "aws_codebuild_webhook" {
  id = join("@", concat([config.project_name], compact([config.region])))

  assumed {
    attributes = ["manual_creation"]
    reason     = "Says who registered the webhook with the repository, which the provider never reads back."
  }
}

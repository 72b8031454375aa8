rule "aws_amplify_app" {
  assumed {
    attributes = ["access_token", "oauth_token"]
    reason     = "AWS accepts the repository's token but never returns it."
  }
}

rule "aws_amplify_branch" {
  id = join("@", concat(["${config.app_id}/${config.branch_name}"], compact([config.region])))
}

rule "aws_amplify_domain_association" {
  id = join("@", concat(["${config.app_id}/${config.domain_name}"], compact([config.region])))

  directive {
    attributes = ["wait_for_verification"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

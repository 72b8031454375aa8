rule "aws_ecr_lifecycle_policy" {
  id = config.repository
}

rule "aws_ecr_pull_through_cache_rule" {
  id = config.ecr_repository_prefix
}

rule "aws_ecr_repository" {
  id = config.name

  directive {
    attributes = ["force_delete"]
    reason     = "Only tells the provider to remove the repository's images when it destroys the resource; AWS does not store it."
  }
}

rule "aws_ecr_repository_policy" {
  id = config.repository
}

rule "aws_ecrpublic_repository" {
  id = config.repository_name

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the repository's images when it destroys the resource; AWS does not store it."
  }

  assumed {
    attributes = ["catalog_data.logo_image_blob"]
    reason     = "ECR does not return the uploaded logo."
  }
}

rule "aws_ecr_lifecycle_policy" {
  id = join("@", concat([config.repository], compact([config.region])))
}

rule "aws_ecr_pull_through_cache_rule" {
  id = join("@", concat([config.ecr_repository_prefix], compact([config.region])))
}

rule "aws_ecr_repository" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["force_delete"]
    reason     = "Only tells the provider to remove the repository's images when it destroys the resource; AWS does not store it."
  }
}

rule "aws_ecr_repository_policy" {
  id = join("@", concat([config.repository], compact([config.region])))
}

rule "aws_ecrpublic_repository" {
  id = join("@", concat([config.repository_name], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the repository's images when it destroys the resource; AWS does not store it."
  }

  assumed {
    attributes = ["catalog_data.logo_image_blob"]
    reason     = "ECR does not return the uploaded logo."
  }
}

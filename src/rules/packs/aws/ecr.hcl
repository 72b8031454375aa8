rule "aws_ecr_lifecycle_policy" {
  examined = true
  id       = join("@", concat([config.repository], compact([config.region])))
}

rule "aws_ecr_pull_through_cache_rule" {
  examined = true
  id       = join("@", concat([config.ecr_repository_prefix], compact([config.region])))
}

rule "aws_ecr_registry_policy" {
  examined = true
}

rule "aws_ecr_registry_scanning_configuration" {
  examined = true
}

rule "aws_ecr_replication_configuration" {
  examined = true
}

rule "aws_ecr_repository" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["force_delete"]
    reason     = "Only tells the provider to remove the repository's images when it destroys the resource; AWS does not store it."
  }
}

rule "aws_ecr_repository_policy" {
  examined = true
  id       = join("@", concat([config.repository], compact([config.region])))
}

rule "aws_ecrpublic_repository" {
  examined = true
  id       = join("@", concat([config.repository_name], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the repository's images when it destroys the resource; AWS does not store it."
  }

  unverified {
    attributes = ["catalog_data.logo_image_blob"]
    reason     = "ECR does not return the logo, and an update uploads it again."
  }
}

rule "aws_ecrpublic_repository_policy" {
  examined = true
  id       = join("@", concat([config.repository_name], compact([config.region])))
}

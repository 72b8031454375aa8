# Objects that someone made by hand, described as they are. The region and the credentials come from
# the environment. Change the names to those of your own objects, then run `reconcile plan`.

terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 6.0" }
  }
}

provider "aws" {}

# AWS stores neither `force_destroy`, `force_delete` nor `skip_destroy`, so after a plain
# import the other tools plan an update to each of the first three.
resource "aws_iam_user" "deploy" {
  name          = "shop-deploy"
  force_destroy = true
}

resource "aws_ecr_repository" "web" {
  name         = "shop-web"
  force_delete = true
}

resource "aws_cloudwatch_log_group" "audit" {
  name              = "/shop/audit"
  retention_in_days = 365
  skip_destroy      = true
}

# AWS does not report the public key, so the other tools plan to replace this one.
resource "aws_key_pair" "deploy" {
  key_name   = "shop-deploy"
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPTlDKe6UoWF7TzQnqQZ+XSUZhxUU9IOrIlG7r91Opqq deploy"
}

rule "aws_codeartifact_domain" {}

rule "aws_codeartifact_repository" {}

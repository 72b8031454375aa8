rule "aws_identitystore_group" {}

rule "aws_identitystore_user" {}

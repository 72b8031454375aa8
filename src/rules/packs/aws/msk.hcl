rule "aws_msk_cluster" {}

rule "aws_msk_configuration" {}

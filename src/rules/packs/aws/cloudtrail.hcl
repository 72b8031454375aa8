rule "aws_cloudtrail" {}

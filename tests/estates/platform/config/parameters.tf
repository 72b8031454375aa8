resource "aws_ssm_parameter" "log_level" {
  name           = "/platform/log-level"
  type           = "String"
  insecure_value = "info"
}

resource "aws_ssm_parameter" "database_url" {
  name      = "/platform/database-url"
  type      = "SecureString"
  value     = "postgres://api:not-a-real-password@db.internal/api"
  overwrite = true
}

resource "aws_ssm_parameter" "signing_key" {
  name             = "/platform/signing-key"
  type             = "SecureString"
  value_wo         = "not-a-real-signing-key"
  value_wo_version = 1
}

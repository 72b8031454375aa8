# Lex V2.

rule "aws_lexv2models_bot" {
  unverified {
    attributes = ["test_bot_alias_tags"]
    reason     = "AWS keeps these tags on the test alias, which the provider does not read."
  }
}

rule "aws_lexv2models_bot_version" {
  assumed {
    attributes = ["locale_specification"]
    reason     = "It says what the version was copied from when it was created, and the provider never reads it back."
  }
}

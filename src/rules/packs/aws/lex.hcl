rule "aws_lex_bot" {
  directive {
    attributes = ["create_version"]
    reason     = "Only tells Lex to make a numbered version with each change."
  }
}

rule "aws_lex_intent" {
  directive {
    attributes = ["create_version"]
    reason     = "Only tells Lex to make a numbered version with each change."
  }
}

rule "aws_lex_slot_type" {
  directive {
    attributes = ["create_version"]
    reason     = "Only tells Lex to make a numbered version with each change."
  }
}

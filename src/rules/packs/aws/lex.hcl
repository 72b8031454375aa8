rule "aws_lex_bot" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["create_version"]
    when       = value && object.version != "$LATEST"
    witness "aws_lex_bot" {
      region  = object.region
      name    = object.name
      version = object.version
    }
    confirm = witness.checksum == object.checksum ? true : null
    reason  = "The newest numbered version has the checksum of the current definition."
  }

  read {
    attributes = ["process_behavior"]
    when       = value == "BUILD"
    confirm    = { READY = true, NOT_BUILT = false }[object.status]
    reason     = "The bot's status shows whether it has been built."
  }

  read {
    attributes = ["abort_statement", "clarification_prompt"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_lex_bot_alias" {
  examined = true
  id       = join("@", concat(["${config.bot_name}:${config.name}"], compact([config.region])))

  read {
    attributes = ["conversation_logs"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_lex_intent" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["create_version"]
    when       = value && object.version != "$LATEST"
    witness "aws_lex_intent" {
      region  = object.region
      name    = object.name
      version = object.version
    }
    confirm = witness.checksum == object.checksum ? true : null
    reason  = "The newest numbered version has the checksum of the current definition."
  }

  read {
    attributes = [
      "conclusion_statement",
      "confirmation_prompt",
      "dialog_code_hook",
      "follow_up_prompt",
      "rejection_statement",
      "slot",
    ]
    confirm = false
    reason  = "The provider reports it whenever the live object has it."
  }
}

rule "aws_lex_slot_type" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["create_version"]
    when       = value && object.version != "$LATEST"
    witness "aws_lex_slot_type" {
      region  = object.region
      name    = object.name
      version = object.version
    }
    confirm = witness.checksum == object.checksum ? true : null
    reason  = "The newest numbered version has the checksum of the current definition."
  }
}

rule "aws_lex_bot | aws_lex_intent | aws_lex_slot_type" {
  read {
    attributes = ["create_version"]
    when       = value && object.version == "$LATEST"
    confirm    = false
    reason     = "It has no numbered version yet."
  }

  directive {
    attributes = ["create_version"]
    when       = !value
    reason     = "While it is false, Lex makes no numbered version, and does not store it."
  }
}

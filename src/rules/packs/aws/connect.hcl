rule "aws_connect_contact_flow | aws_connect_contact_flow_module" {
  unverified {
    attributes = ["content_hash", "filename"]
    reason     = "The provider does not compare the file with the live content."
  }

  unchecked {
    attributes = ["content_hash", "filename"]
    when       = false
    reason     = "The live content is reported as content."
  }
}

rule "aws_connect_instance" {
  assumed {
    attributes = ["directory_id"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}

rule "aws_connect_phone_number" {
  read {
    attributes = ["prefix"]
    confirm    = startswith(object.phone_number, value) ? true : null
    reason     = "The number starts with this prefix."
  }
}

rule "aws_connect_user" {
  assumed {
    attributes = ["password"]
    reason     = "AWS accepts the password but never returns it."
  }
}

rule "aws_connect_user_hierarchy_group" {
  unverified {
    attributes = ["parent_group_id"]
    reason     = "The provider reports the group's parents only as hierarchy_path."
  }
}

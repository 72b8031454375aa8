rule "aws_networkmanager_attachment_accepter" {
  read {
    attributes = ["attachment_id"]
    confirm    = value == object.id
    reason     = "The object's ID is this value."
  }
}

rule "aws_networkmanager_connect_peer" {
  read {
    attributes = ["core_network_address"]
    confirm    = value == object.configuration[0].core_network_address ? true : null
    reason     = "The peer reports the address in its configuration."
  }
}

rule "aws_networkmanager_core_network" {
  unverified {
    attributes = ["base_policy_document", "base_policy_regions", "create_base_policy"]
    reason     = "An update would put the base policy in place of the live one, which the provider does not read."
  }
  unchecked {
    attributes = ["base_policy_document", "base_policy_regions", "create_base_policy"]
    when       = false
    reason     = "The live policy belongs to aws_networkmanager_core_network_policy_attachment."
  }
}

rule "aws_dx_connection" {
  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the connection in place on destroy; AWS does not store it."
  }
  assumed {
    attributes = ["request_macsec"]
    guessed    = true
    when       = !value || object.macsec_capable
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
  unchecked {
    attributes = ["request_macsec"]
    when       = false
    reason     = "The connection reports macsec_capable."
  }
}

rule "aws_dx_connection_association" {
  id = join("@", concat([config.connection_id], compact([config.region])))

  read {
    attributes = ["connection_id"]
    confirm    = value == object.id
    reason     = "The object's ID is this value."
  }
}

rule "aws_dx_connection_confirmation" {
  id = join("@", concat([config.connection_id], compact([config.region])))

  read {
    attributes = ["connection_id"]
    confirm    = value == object.id
    reason     = "The object's ID is this value."
  }
}

rule "aws_dx_gateway_association" {
  directive {
    attributes = ["proposal_id"]
    reason     = "Only names the proposal that was accepted to make the association."
  }
}

rule "aws_dx_hosted_connection" {
  unverified {
    attributes = ["bandwidth"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_dx_lag" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the group's connections when it destroys the resource; AWS does not store it."
  }
  assumed {
    attributes = ["connection_id"]
    reason     = "Names the connection that the group was first made from, which the provider never reads back."
  }
  unchecked {
    attributes = ["connection_id"]
    when       = false
    reason     = "It only steered the creation, so the live object has no such setting to miss."
  }
}

rule "aws_dx_macsec_key_association" {
  assumed {
    attributes = ["cak"]
    reason     = "AWS accepts the secret but never returns it."
  }
}

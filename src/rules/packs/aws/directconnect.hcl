rule "aws_dx_connection" {
  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the connection in place on destroy; AWS does not store it."
  }
}

rule "aws_dx_lag" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the group's connections when it destroys the resource; AWS does not store it."
  }
}

rule "aws_globalaccelerator_accelerator" {
  read {
    attributes = ["ip_addresses"]
    confirm    = length(setsubtract(value, flatten(object.ip_sets[*].ip_addresses))) == 0
    reason     = "The accelerator reports its addresses in ip_sets."
  }
}

rule "aws_globalaccelerator_custom_routing_accelerator" {
  read {
    attributes = ["ip_addresses"]
    confirm    = length(setsubtract(value, flatten(object.ip_sets[*].ip_addresses))) == 0 ? true : null
    reason     = "The accelerator reports its addresses in ip_sets."
  }
}

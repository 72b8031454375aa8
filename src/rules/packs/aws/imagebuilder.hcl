rule "aws_imagebuilder_component" {
  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the component in place on destroy; AWS does not store it."
  }

  assumed {
    attributes = ["uri"]
    reason     = "Image Builder keeps the document but not the address that it came from."
  }
}

rule "aws_imagebuilder_container_recipe" {
  assumed {
    attributes = ["dockerfile_template_uri"]
    reason     = "Image Builder keeps the template but not the address that it came from."
  }
  unchecked {
    attributes = ["dockerfile_template_uri"]
    when       = false
    reason     = "It is one of several ways to supply the same content, so leaving it out hides nothing."
  }
  read {
    attributes = ["platform_override"]
    confirm    = value == object.platform ? true : null
    reason     = "The recipe reports its platform."
  }
}

rule "aws_imagebuilder_workflow" {
  assumed {
    attributes = ["uri"]
    reason     = "Image Builder keeps the document but not the address that it came from."
  }
  unchecked {
    attributes = ["uri"]
    when       = false
    reason     = "It is one of several ways to supply the same content, so leaving it out hides nothing."
  }
}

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

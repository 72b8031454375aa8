# Required arguments that Read leaves out although the ID holds them. Inference would assume any value.

rule "aws_lightsail_bucket_access_key" {
  implied {
    attributes = ["bucket_name"]
    equals     = split(",", object.id)[0]
    reason     = "The provider finds the key by its ID, of which this is a part."
  }
}

rule "aws_medialive_multiplex_program" {
  implied {
    attributes = ["multiplex_id"]
    equals     = split("/", object.id)[1]
    reason     = "The provider finds the program by its ID, of which this is a part."
  }
}

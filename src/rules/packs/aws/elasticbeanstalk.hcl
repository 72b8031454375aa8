rule "aws_elastic_beanstalk_application" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_elastic_beanstalk_application_version" {
  id = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["name"]
    confirm    = value == object.id
    reason     = "The object's ID is this value."
  }
  unverified {
    attributes = ["bucket", "key"]
    reason     = "AWS reports the source bundle, but the provider never reads it back."
  }
  directive {
    attributes = ["force_delete"]
    reason     = "Sent only with the request to delete the version."
  }
}

rule "aws_elastic_beanstalk_configuration_template" {
  assumed {
    attributes = ["environment_id"]
    reason     = "Names the environment that the template was copied from, which the provider never reads back."
  }
  unchecked {
    attributes = ["environment_id"]
    when       = false
    reason     = "It only steered the creation, so the live object has no such setting to miss."
  }
  unverified {
    attributes = ["setting"]
    reason     = "The provider never reads the template's settings back."
  }
}

rule "aws_elastic_beanstalk_environment" {
  directive {
    attributes = ["poll_interval", "wait_for_ready_timeout"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }

  read {
    attributes = ["setting"]
    confirm    = true
    reason     = "The provider reports the live value of only those settings that it is asked about."
  }

  unverified {
    attributes = ["template_name"]
    reason     = "The provider never reads back which saved configuration was applied, and applies this one on update."
  }
  unchecked {
    attributes = ["template_name"]
    when       = false
    reason     = "A saved configuration is only a source of settings, so leaving it out hides nothing."
  }
}

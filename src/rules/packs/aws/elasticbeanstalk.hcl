rule "aws_elastic_beanstalk_application" {
  id = join("@", concat([config.name], compact([config.region])))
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

  assumed {
    attributes = ["template_name"]
    reason     = "Says what the environment's configuration was first created from, which the provider never reads back."
  }
}

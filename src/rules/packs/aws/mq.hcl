rule "aws_mq_broker" {
  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  assumed {
    attributes = ["user.password", "ldap_server_metadata.service_account_password"]
    reason     = "AWS accepts the password but never returns it."
  }

  assumed {
    attributes = ["data_replication_primary_broker_arn"]
    reason     = "Says what the replica was first created from, which the provider never reads back."
  }
}

rule "aws_mq_configuration" {
  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the configuration in place on destroy; AWS does not store it."
  }
}

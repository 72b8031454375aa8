rule "aws_athena_data_catalog" {
  id = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["parameters"]
    decoy      = { for key in keys(value) : key => "reconcile-decoy" }
    reason     = "The provider reports the parameters that it is asked about."
  }
}

rule "aws_athena_database" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the database's tables when it destroys the resource; AWS does not store it."
  }

  directive {
    attributes = ["bucket", "expected_bucket_owner", "workgroup", "acl_configuration", "encryption_configuration"]
    reason     = "Only says how to run the queries that create and drop the database, and where their results go."
  }
}

rule "aws_athena_named_query" {}

rule "aws_athena_workgroup" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the workgroup's queries when it destroys the resource; AWS does not store it."
  }
}

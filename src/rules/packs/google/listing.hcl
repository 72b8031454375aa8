# How `discover` lists Google's types, nearly none of which has a list call, and how `--match` finds a version.

rule "google_*" {
  tags {
    attributes = ["effective_labels", "settings.user_labels"]
    reason     = "`labels` has only those that a block names."
  }
  called {
    name   = try(object.account_id, object.table_id, basename(object.name))
    reason = "Some names are whole paths, and some types keep theirs in another argument."
  }
}

rule "google_storage_bucket" {
  list {
    witness "google_storage_buckets" {}
    ids    = witness.buckets[*].name
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_compute_network" {
  list {
    witness "google_compute_networks" {}
    ids    = witness.networks
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_compute_subnetwork" {
  list {
    witness "google_compute_subnetworks" {}
    ids    = [for it in witness.subnetworks : regex("projects/.+", it.self_link)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_compute_address" {
  list {
    witness "google_compute_addresses" {}
    ids    = [for it in witness.addresses : regex("projects/.+", it.self_link) if it.region != ""]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_bigquery_dataset" {
  list {
    witness "google_bigquery_datasets" {}
    ids    = witness.datasets[*].dataset_id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_bigquery_table" {
  list {
    witness "google_bigquery_tables" {
      project    = object.project
      dataset_id = object.dataset_id
    }
    parent = "google_bigquery_dataset"
    ids    = [for it in witness.tables : "${object.id}/tables/${it.table_id}"]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_sql_database_instance" {
  list {
    witness "google_sql_database_instances" {}
    ids    = witness.instances[*].name
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_sql_database" {
  list {
    witness "google_sql_databases" {
      project  = object.project
      instance = object.name
    }
    parent = "google_sql_database_instance"
    ids    = [for it in witness.databases : "${object.project}/${object.name}/${it.name}"]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_secret_manager_secret" {
  list {
    witness "google_secret_manager_secrets" {}
    ids    = witness.secrets[*].secret_id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_dns_managed_zone" {
  list {
    witness "google_dns_managed_zones" {}
    ids    = witness.managed_zones[*].name
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_dns_record_set" {
  list {
    witness "google_dns_record_sets" {
      project      = object.project
      managed_zone = object.name
    }
    parent = "google_dns_managed_zone"
    ids    = [for it in witness.rrsets : "${object.id}/rrsets/${it.name}/${it.type}" if it.name != object.dns_name || !contains(["SOA", "NS"], it.type)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_project_iam_custom_role" {
  list {
    witness "google_project_iam_custom_roles" {}
    ids    = witness.roles[*].name
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "google_sql_database" {
  skip {
    when   = contains(["postgres", "mysql", "sys", "information_schema", "performance_schema"], object.name)
    reason = "They come with the instance."
  }
}

rule "google_secret_manager_secret" {
  identifies {
    attributes = ["name"]
    reason     = "It has the number of the project, and the secret's versions refer to it by that."
  }
}

rule "google_secret_manager_secret_version" {
  find {
    witness "google_secret_manager_secret_version" {
      secret            = config.secret
      fetch_secret_data = false
    }
    ids    = witness.name
    absent = "Error 404"
    reason = "A block whose value is kept up to date stands for the latest version."
  }
  find {
    ids    = [for number in range(1, 11) : "${parent.secret.name}/versions/${number}"]
    reason = "A block often gives only the first value, and later ones are added by other means."
  }
}

rule "google_secret_manager_secret_iam_member" {
  id = join(" ", concat(["${regex("^projects/.+", config.secret_id)} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_secret_manager_secret_iam_member" {
  id = join(" ", concat(["projects/${config.project}/secrets/${config.secret_id} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_kms_crypto_key_iam_member" {
  id = join(" ", concat(["${config.crypto_key_id} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_sql_database_instance" {
  environment {
    equals = distinct([for key, value in object.settings[0].user_labels : lower(value) if contains(["env", "environment", "stage", "workspace"], lower(key))])
    reason = "Its labels put it in another environment."
  }
}

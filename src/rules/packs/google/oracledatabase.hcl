rule "google_oracle_database_autonomous_database" {
  id = (
    config.project == null
    ? "${config.location}/${config.autonomous_database_id}"
    : "projects/${config.project}/locations/${config.location}/autonomousDatabases/${config.autonomous_database_id}"
  )

  assumed {
    attributes = ["admin_password"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["source_config"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_oracle_database_cloud_exadata_infrastructure" {
  id = (
    config.project == null
    ? "${config.location}/${config.cloud_exadata_infrastructure_id}"
    : "projects/${config.project}/locations/${config.location}/cloudExadataInfrastructures/${config.cloud_exadata_infrastructure_id}"
  )
}

rule "google_oracle_database_cloud_vm_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.cloud_vm_cluster_id}"
    : "projects/${config.project}/locations/${config.location}/cloudVmClusters/${config.cloud_vm_cluster_id}"
  )

  assumed {
    attributes = ["properties.gi_version", "properties.hostname_prefix"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_oracle_database_db_system" {
  id = (
    config.project == null
    ? "${config.location}/${config.db_system_id}"
    : "projects/${config.project}/locations/${config.location}/dbSystems/${config.db_system_id}"
  )

  assumed {
    attributes = [
      "properties.database_edition",
      "properties.db_home",
      "properties.hostname_prefix",
      "properties.initial_data_storage_size_gb",
    ]
    reason = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_oracle_database_exadb_vm_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.exadb_vm_cluster_id}"
    : "projects/${config.project}/locations/${config.location}/exadbVmClusters/${config.exadb_vm_cluster_id}"
  )

  assumed {
    attributes = ["properties.hostname_prefix"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_oracle_database_exascale_db_storage_vault" {
  id = (
    config.project == null
    ? "${config.location}/${config.exascale_db_storage_vault_id}"
    : "projects/${config.project}/locations/${config.location}/exascaleDbStorageVaults/${config.exascale_db_storage_vault_id}"
  )
}

rule "google_oracle_database_odb_network" {
  id = (
    config.project == null
    ? "${config.location}/${config.odb_network_id}"
    : "projects/${config.project}/locations/${config.location}/odbNetworks/${config.odb_network_id}"
  )
}

rule "google_oracle_database_odb_subnet" {
  id = (
    config.project == null
    ? "${config.location}/${config.odbnetwork}/${config.odb_subnet_id}"
    : "projects/${config.project}/locations/${config.location}/odbNetworks/${config.odbnetwork}/odbSubnets/${config.odb_subnet_id}"
  )
}

rule "google_oracle_database_autonomous_database | google_oracle_database_cloud_exadata_infrastructure | google_oracle_database_cloud_vm_cluster | google_oracle_database_db_system | google_oracle_database_exadb_vm_cluster | google_oracle_database_exascale_db_storage_vault | google_oracle_database_odb_network | google_oracle_database_odb_subnet" {
  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }
}

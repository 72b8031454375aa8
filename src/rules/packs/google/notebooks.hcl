rule "google_notebooks_environment" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/environments/${config.name}"
  )
}

rule "google_notebooks_instance" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.name}"
  )

  unverified {
    attributes = ["instance_owners", "metadata"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }

  assumed {
    attributes = [
      "boot_disk_type",
      "boot_disk_size_gb",
      "data_disk_type",
      "data_disk_size_gb",
      "no_remove_data_disk",
      "vm_image",
      "container_image",
    ]
    reason = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_notebooks_runtime" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/runtimes/${config.name}"
  )
}

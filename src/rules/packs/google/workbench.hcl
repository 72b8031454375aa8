rule "google_workbench_instance" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.name}"
  )

  unverified {
    attributes = ["instance_owners"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }

  unverified {
    attributes = ["gce_setup.boot_disk.disk_type", "gce_setup.data_disks.disk_type", "gce_setup.vm_image"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }

  directive {
    attributes = ["instance_id"]
    reason     = "The provider names the instance after name, and does not put this in the request."
  }
}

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

  implied {
    attributes = ["desired_state"]
    when       = object.state != ""
    equals     = object.state
    guessed    = true
    reason     = "Import gives the default, whatever state the object is in."
  }

  read {
    attributes = ["desired_state"]
    when       = object.state != ""
    confirm    = value == object.state
    reason     = "The object reports that it is in this state."
  }

  unverified {
    attributes = ["desired_state"]
    when       = object.state == ""
    reason     = "The provider keeps the desired state as given, and the object reports none."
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

# Instances and instance templates. The rest of Compute Engine is in compute.hcl.

rule "google_compute_instance" {
  id = (
    config.project != null ? "projects/${config.project}/zones/${config.zone}/instances/${config.name}"
    : config.zone == null ? config.name
    : null
  )
}

rule "google_compute_instance | google_compute_instance_from_template" {
  directive {
    attributes = ["allow_stopping_for_update"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }

  directive {
    attributes = ["boot_disk.force_attach", "attached_disk.force_attach"]
    reason     = "Only lets the provider take a disk from another instance; Google Cloud does not store it."
  }

  read {
    attributes = ["desired_status"]
    confirm    = value == object.current_status
    reason     = "The instance reports that it has this status."
  }

  unverified {
    attributes = ["params"]
    reason     = "The provider never reads the Resource Manager tags, and an apply binds them."
  }

  read {
    attributes = ["boot_disk.interface"]
    reason     = "The provider reports it once the state has a value for it."
  }

  read {
    attributes = ["boot_disk.initialize_params.snapshot"]
    when       = strcontains(object.boot_disk[0].source, "/zones/")
    witness "google_compute_disk" {
      project = regex("projects/([^/]+)", object.boot_disk[0].source)[0]
      zone    = object.zone
      name    = basename(object.boot_disk[0].source)
    }
    # A name with no project is looked for in that of the disk. A project's number cannot be compared.
    confirm = (
      try(length(witness.snapshot), 0) == 0 ? false :
      can(regex("projects/[0-9]+/", value)) ? null :
      regex("projects/.+", witness.snapshot) == try(
        regex("projects/.+", value),
        "${regex("projects/[^/]+", object.boot_disk[0].source)}/global/snapshots/${basename(value)}",
      )
    )
    reason = "The boot disk reports that it was created from this snapshot."
  }

  assumed {
    attributes = ["boot_disk.initialize_params.resource_manager_tags"]
    reason     = "Resource Manager tags are bound at creation, and the provider never reads them back."
  }

  assumed {
    attributes = [
      "boot_disk.initialize_params.source_image_encryption_key",
      "boot_disk.initialize_params.source_snapshot_encryption_key",
    ]
    reason = "It unlocked the source of the boot disk, and the provider never reads it back."
  }

  unchecked {
    attributes = [
      "boot_disk.initialize_params.resource_manager_tags",
      "boot_disk.initialize_params.source_image_encryption_key",
      "boot_disk.initialize_params.source_snapshot_encryption_key",
    ]
    when   = false
    reason = "It acts only when the object is created, and is no setting of the live object."
  }

  read {
    attributes = ["boot_disk.disk_encryption_key_raw", "boot_disk.disk_encryption_key_rsa"]
    confirm    = object.boot_disk[0].disk_encryption_key_sha256 != "" ? null : false
    reason     = "A disk under a key that the customer supplies reports the hash of that key."
  }

  assumed {
    attributes = ["boot_disk.disk_encryption_key_raw", "boot_disk.disk_encryption_key_rsa"]
    when       = object.boot_disk[0].disk_encryption_key_sha256 != ""
    reason     = "The disk is under a key that the customer supplies, which the provider never reads back."
  }

  assumed {
    attributes = ["boot_disk.disk_encryption_service_account"]
    when       = object.boot_disk[0].kms_key_self_link != ""
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  read {
    attributes = ["attached_disk.disk_encryption_key_raw", "attached_disk.disk_encryption_key_rsa"]
    confirm    = length(compact(object.attached_disk[*].disk_encryption_key_sha256)) > 0 ? null : false
    reason     = "A disk under a key that the customer supplies reports the hash of that key."
  }

  assumed {
    attributes = ["attached_disk.disk_encryption_key_raw", "attached_disk.disk_encryption_key_rsa"]
    when       = length(compact(object.attached_disk[*].disk_encryption_key_sha256)) > 0
    reason     = "The disk is under a key that the customer supplies, which the provider never reads back."
  }

  unverified {
    attributes = ["attached_disk.disk_encryption_service_account"]
    when       = length(compact(object.attached_disk[*].kms_key_self_link)) > 0
    reason     = "The provider never reads it, and a change attaches the disk again."
  }

  # It vouches for all of each disk, so it is kept from disks with an argument that Read does not report.
  implied {
    attributes = ["attached_disk"]
    when = (
      [for disk in live : basename(disk.source)] != [for disk in config.attached_disk : basename(disk.source)]
      && alltrue([for disk in live : disk.disk_encryption_key_sha256 == ""])
      && alltrue([for disk in config.attached_disk : disk.force_attach != true && disk.disk_encryption_service_account == null])
      && sort([for disk in live : basename(disk.source)]) == sort([for disk in config.attached_disk : basename(disk.source)])
    )
    equals = [
      for wanted in config.attached_disk :
      one([for disk in live : disk if basename(disk.source) == basename(wanted.source)])
    ]
    guessed = true
    reason  = "The provider reports the disks in the order that state has."
  }
}

rule "google_compute_instance | google_compute_instance_from_template | google_compute_instance_template | google_compute_region_instance_template" {
  read {
    attributes = ["metadata_startup_script"]
    confirm    = value == try(object.metadata["startup-script"], null)
    reason     = "Import reports the script as the metadata key startup-script."
  }

  equivalent {
    attributes = ["metadata"]
    when = config.metadata_startup_script == live["startup-script"] && (
      jsonencode({ for key, text in live : key => text if key != "startup-script" }) == (value == null ? "{}" : jsonencode(value))
    )
    reason = "The key startup-script is configured as metadata_startup_script, and the other keys are the same."
  }

  together {
    attributes = ["metadata", "metadata_startup_script"]
    when       = config.metadata_startup_script != null && contains(keys(object.metadata), "startup-script")
    reason     = "The script moves from one attribute to the other."
  }

  equivalent {
    attributes = ["network_interface.alias_ip_range"]
    when       = length(value) == length(live) && toset(value) == toset(live)
    reason     = "They are the same ranges in another order."
  }
}

rule "google_compute_instance_from_template" {
  id = "projects/${config.project}/zones/${config.zone}/instances/${config.name}"

  assumed {
    attributes = ["source_instance_template"]
    reason     = "Says what the instance was first created from, which the provider never reads back."
  }
}

rule "google_compute_instance_template" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/instanceTemplates/${config.name}"
  )

  directive {
    attributes = ["region"]
    when       = length(compact(object.network_interface[*].subnetwork)) == 0
    reason     = "Only tells the provider where to look for a subnetwork, and the template names none."
  }
}

rule "google_compute_instance_template | google_compute_region_instance_template" {
  read {
    attributes = ["name_prefix"]
    confirm    = startswith(object.name, value)
    reason     = "The name starts with this prefix."
  }

  assumed {
    attributes = ["resource_manager_tags"]
    reason     = "Resource Manager tags are bound at creation, and the provider never reads them back."
  }

  assumed {
    attributes = ["disk.architecture", "disk.source_image_encryption_key", "disk.source_snapshot_encryption_key"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  unchecked {
    attributes = ["disk.source_image_encryption_key"]
    when = anytrue([
      for image in compact(object.disk[*].source_image) :
      !can(regex("^projects/[a-z0-9-]+-cloud/", image))
    ])
    reason = "The image may need a key, which the provider never reads."
  }

  assumed {
    attributes = ["disk.source_snapshot"]
    when = alltrue([
      for disk in [object.disk[indexes[0]]] : disk.source_image == "" && disk.source == "" && disk.type != "SCRATCH"
    ])
    reason = "It is sent when the object is created, and the provider never reads it back."
  }

  unchecked {
    attributes = ["disk.source_snapshot_encryption_key"]
    when       = config.disk[indexes[0]].source_snapshot != null
    reason     = "The snapshot may need a key, which the provider never reads."
  }

  assumed {
    attributes = ["disk.disk_encryption_key.kms_key_service_account"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_compute_region_instance_template" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/instanceTemplates/${config.name}"
  )
}

# hashicorp/kubernetes: storage classes, drivers and volumes.

rule "kubernetes_storage_class*" {
  implied {
    attributes = ["allow_volume_expansion"]
    when       = live == null
    equals     = false
    reason     = "The provider reports nothing for an unset field, and Kubernetes then forbids expansion."
  }
  read {
    attributes = ["allowed_topologies"]
    confirm    = false
    reason     = "The provider reports them whenever the class has any."
  }
}

rule "kubernetes_csi_driver*" {
  equivalent {
    attributes  = ["spec.volume_lifecycle_modes"]
    when        = toset(try(coalescelist(value, ["Persistent"]), ["Persistent"])) == toset(live)
    overwritten = true
    reason      = "The order has no meaning, and the API server gives a driver with no modes the mode Persistent."
  }
}

rule "kubernetes_persistent_volume | kubernetes_persistent_volume_v1" {
  equivalent {
    attributes  = ["spec.persistent_volume_source.azure_disk.fs_type"]
    when        = live == "ext4" && coalesce(value, "ext4") == "ext4"
    overwritten = true
    reason      = "The API server gives a disk with no file system type the type ext4."
  }
}

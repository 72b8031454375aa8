rule "aws_storagegateway_cached_iscsi_volume" {
  assumed {
    attributes = ["source_volume_arn"]
    reason     = "Says what the volume was first copied from, which the provider never reads back."
  }
  unchecked {
    attributes = ["source_volume_arn"]
    when       = false
    reason     = "It only steered the creation, so the live object has no such setting to miss."
  }
}

rule "aws_storagegateway_file_system_association" {
  assumed {
    attributes = ["password", "username"]
    reason     = "AWS accepts credentials but never returns them."
  }
}

rule "aws_storagegateway_gateway" {
  directive {
    attributes = ["activation_key", "gateway_ip_address"]
    reason     = "Only used to activate the gateway at creation."
  }
  assumed {
    attributes = ["medium_changer_type", "tape_drive_type"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
  assumed {
    attributes = [
      "smb_active_directory_settings.password",
      "smb_active_directory_settings.username",
      "smb_guest_password",
    ]
    reason = "AWS accepts credentials but never returns them."
  }
  unverified {
    attributes = [
      "smb_active_directory_settings.domain_controllers",
      "smb_active_directory_settings.organizational_unit",
      "smb_active_directory_settings.timeout_in_seconds",
    ]
    reason = "Part of the request that joins the domain, which an update would send again."
  }
}

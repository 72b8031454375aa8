rule "aws_fsx_data_repository_association" {
  directive {
    attributes = ["delete_data_in_filesystem"]
    reason     = "Only tells the provider to remove the linked files when it destroys the resource; AWS does not store it."
  }
}

rule "aws_fsx_file_cache" {
  unverified {
    attributes = ["copy_tags_to_data_repository_associations"]
    reason     = "AWS stores this flag, but the provider never reads it back."
  }
}

rule "aws_fsx_lustre_file_system" {
  directive {
    attributes = ["skip_final_backup", "final_backup_tags"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }
}

rule "aws_fsx_ontap_file_system" {
  assumed {
    attributes = ["fsx_admin_password"]
    reason     = "AWS accepts the password but never returns it."
  }
}

rule "aws_fsx_ontap_storage_virtual_machine" {
  assumed {
    attributes = ["svm_admin_password"]
    reason     = "AWS accepts the password but never returns it."
  }
  assumed {
    attributes = ["active_directory_configuration.self_managed_active_directory_configuration.password"]
    reason     = "AWS accepts the secret but never returns it."
  }
  unverified {
    attributes = [
      "active_directory_configuration.self_managed_active_directory_configuration.file_system_administrators_group",
    ]
    reason = "AWS stores this setting, but the provider never reads it back."
  }
  read {
    attributes = [
      "active_directory_configuration.self_managed_active_directory_configuration.organizational_unit_distinguished_name",
    ]
    decoy  = "OU=reconcile-decoy"
    reason = "The provider reports the unit once state has one."
  }
  assumed {
    attributes = ["root_volume_security_style"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}

rule "aws_fsx_ontap_volume" {
  directive {
    attributes = ["skip_final_backup", "final_backup_tags"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  directive {
    attributes = ["bypass_snaplock_enterprise_retention"]
    reason     = "Sent only with the request to delete the volume."
  }
}

rule "aws_fsx_openzfs_file_system" {
  directive {
    attributes = ["skip_final_backup", "final_backup_tags", "delete_options"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }
}

rule "aws_fsx_openzfs_volume" {
  directive {
    attributes = ["delete_volume_options"]
    reason     = "Only tells the provider to remove child volumes and snapshots when it destroys the resource; AWS does not store it."
  }
}

rule "aws_fsx_windows_file_system" {
  directive {
    attributes = ["skip_final_backup", "final_backup_tags"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  assumed {
    attributes = ["self_managed_active_directory.password"]
    reason     = "AWS accepts the password but never returns it."
  }

  assumed {
    attributes = ["self_managed_active_directory.password_wo_version"]
    reason     = "Stands for a write-only secret, and AWS gives no way to tell which version it holds."
  }
}

rule "aws_fsx_lustre_file_system | aws_fsx_openzfs_file_system | aws_fsx_windows_file_system" {
  assumed {
    attributes = ["backup_id"]
    reason     = "Says what the file system was first created from, which the provider never reads back."
  }
}

rule "aws_fsx_file_cache | aws_fsx_lustre_file_system | aws_fsx_ontap_file_system | aws_fsx_openzfs_file_system | aws_fsx_windows_file_system" {
  read {
    attributes = ["security_group_ids"]
    witness "aws_network_interface" {
      region = object.region
      id     = tolist(object.network_interface_ids)[0]
    }
    confirm = toset(value) == toset(witness.security_groups)
    reason  = "The file system's first network interface reports its security groups."
  }
}

rule "aws_ami" {
  examined = true
}

rule "aws_ami_copy" {
  examined = true

  assumed {
    attributes = ["source_ami_id", "source_ami_region"]
    reason     = "Says what it was made from, which the provider never reads back."
  }

  read {
    attributes = ["encrypted"]
    when       = value && length(object.ebs_block_device) > 0
    confirm    = alltrue(object.ebs_block_device[*].encrypted)
    reason     = "Each volume of the image reports whether it is encrypted."
  }

  read {
    attributes = ["kms_key_id"]
    when       = !strcontains(value, "alias/") && length(object.root_snapshot_id) > 0
    witness "aws_ebs_snapshot" {
      region       = object.region
      snapshot_ids = [object.root_snapshot_id]
    }
    confirm = basename(value) == basename(witness.kms_key_id)
    reason  = "The snapshot of the root volume reports its key."
  }

  read {
    attributes = ["destination_outpost_arn"]
    confirm    = contains(object.ebs_block_device[*].outpost_arn, value)
    reason     = "Each volume of the image reports the Outpost that holds it."
  }
}

rule "aws_ami_from_instance" {
  examined = true

  assumed {
    attributes = ["source_instance_id"]
    reason     = "Says what it was made from, which the provider never reads back."
  }

  directive {
    attributes = ["snapshot_without_reboot"]
    reason     = "Only decided whether the instance was rebooted while the image was made."
  }
}

rule "aws_ami_launch_permission" {
  examined = true
  id = join("@", concat(
    ["${coalesce(config.account_id, config.group, config.organization_arn, config.organizational_unit_arn)}/${config.image_id}"],
    compact([config.region]),
  ))
}

rule "aws_ebs_default_kms_key" {
  examined = true
  id       = join("@", concat([config.key_arn], compact([config.region])))
}

rule "aws_ebs_encryption_by_default" {
  examined = true
  id       = join("@", concat(["default"], compact([config.region])))
}

rule "aws_ebs_fast_snapshot_restore" {
  id = join("@", concat(["${config.availability_zone},${config.snapshot_id}"], compact([config.region])))
}

rule "aws_ebs_snapshot" {
  examined = true

  directive {
    attributes = ["permanent_restore", "temporary_restore_days"]
    reason     = "Sent only with a later request to restore the snapshot from the archive."
  }
}

rule "aws_ebs_snapshot_copy" {
  examined = true

  directive {
    attributes = ["permanent_restore", "temporary_restore_days"]
    reason     = "Sent only with a later request to restore the snapshot from the archive."
  }

  directive {
    attributes = ["completion_duration_minutes"]
    reason     = "Only set how fast the copy was made."
  }

  assumed {
    attributes = ["source_region", "source_snapshot_id"]
    reason     = "Says what it was made from, which the provider never reads back."
  }
}

rule "aws_ebs_snapshot_import" {
  examined = true

  directive {
    attributes = ["permanent_restore", "temporary_restore_days"]
    reason     = "Sent only with a later request to restore the snapshot from the archive."
  }

  directive {
    attributes = ["role_name", "client_data"]
    reason     = "Only went with the request that imported the disk."
  }

  assumed {
    attributes = ["disk_container"]
    reason     = "Says what it was made from, which the provider never reads back."
  }
}

rule "aws_ebs_volume" {
  examined = true

  directive {
    attributes = ["final_snapshot"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }
}

rule "aws_ec2_availability_zone_group" {
  examined = true
  id       = join("@", concat([config.group_name], compact([config.region])))
}

rule "aws_ec2_capacity_reservation" {
  examined = true
}

rule "aws_ec2_fleet" {
  examined = true

  directive {
    attributes = ["terminate_instances"]
    reason     = "Only tells the provider to remove the instances when it destroys the resource; AWS does not store it."
  }
}

rule "aws_ec2_host" {
  examined = true
}

rule "aws_ec2_image_block_public_access" {
  examined = true
  id       = coalesce(config.region, "default")
}

rule "aws_ec2_instance_state" {
  examined = true
  id       = join("@", concat([config.instance_id], compact([config.region])))

  directive {
    attributes = ["force"]
    reason     = "Only decides how the provider stops the instance; AWS does not store it."
  }
}

rule "aws_ec2_network_insights_analysis" {
  examined = true

  directive {
    attributes = ["wait_for_completion"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_ec2_serial_console_access" {
  examined = true
  id       = join("@", concat(["default"], compact([config.region])))
}

rule "aws_ec2_tag" {
  examined = true
  id       = join("@", concat(["${config.resource_id},${config.key}"], compact([config.region])))
}

rule "aws_eip" {
  examined = true

  read {
    attributes = ["address"]
    confirm    = value == object.public_ip
    reason     = "The allocation reports its address as public_ip."
  }

  read {
    attributes = ["associate_with_private_ip"]
    confirm    = value == object.private_ip
    reason     = "The allocation reports the address that it is associated with as private_ip."
  }
}

rule "aws_eip_association" {
  examined = true

  directive {
    attributes = ["allow_reassociation"]
    reason     = "Only lets the provider take the address from another holder when it creates the association."
  }
}

rule "aws_instance" {
  examined = true

  directive {
    attributes = ["user_data_replace_on_change"]
    reason     = "Only decides whether a later change of user data replaces the instance; AWS does not store it."
  }

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to lift termination protection on destroy; AWS does not store it."
  }

  directive {
    attributes = ["get_password_data"]
    reason     = "Only tells the provider to fetch the Windows password; AWS does not store it."
  }

  read {
    attributes = ["user_data_base64"]
    decoy      = "ZGVjb3k="
    reason     = "The provider reports user data in base64 once state has it in that form."
  }

  together {
    attributes = ["user_data", "user_data_base64"]
    when       = config.user_data_base64 != null
    reason     = "Import puts the user data in user_data, which must be empty when user_data_base64 holds it."
  }

  read {
    attributes = ["volume_tags"]
    decoy      = { reconcile-decoy = "decoy" }
    probe = {
      root_block_device = [for device in object.root_block_device : merge(device, { tags = {} })]
      ebs_block_device  = [for device in object.ebs_block_device : merge(device, { tags = {} })]
    }
    confirm = contains(keys(probed.volume_tags), "reconcile-decoy") ? null : probed.volume_tags == value
    reason  = "The provider fetches the tags of the volumes once state has some here and none on the block devices."
  }

  read {
    attributes = ["network_interface"]
    confirm    = true
    reason     = "The provider reports the interface at a device index only when asked for that index."
  }

  read {
    attributes = ["launch_template.version"]
    when       = contains(["$Latest", "$Default"], value)
    confirm    = true
    reason     = "The provider keeps an alias only while it names the version that the instance was launched from."
  }

  assumed {
    attributes = ["ephemeral_block_device"]
    reason     = "EC2 does not report instance store mappings after launch."
  }

  unchecked {
    attributes = ["ephemeral_block_device"]
    when       = false
    reason     = "The provider accepts any live value when the block leaves it out."
  }

  equivalent {
    attributes  = ["security_groups"]
    overwritten = true
    when        = length(value) > 0 && toset(value) == toset(object.vpc_security_group_ids)
    reason      = "These are the IDs of the instance's groups, which the provider reports in vpc_security_group_ids."
  }

  equivalent {
    attributes  = ["ipv6_addresses"]
    overwritten = true
    when        = toset(value) == toset(live)
    reason      = "The instance has these addresses; only their order differs."
  }

  equivalent {
    attributes  = ["associate_public_ip_address"]
    overwritten = true
    when        = value && object.instance_state == "stopped"
    reason      = "A stopped instance has given up its public address, and the provider reports that as false."
  }

  implied {
    attributes  = ["associate_public_ip_address"]
    guessed     = true
    overwritten = true
    when        = value == false && live && length(object.public_ip) > 0
    witness "aws_eips" {
      region = object.region
      filter {
        name   = "public-ip"
        values = [object.public_ip]
      }
    }
    equals = contains(witness.public_ips, object.public_ip) ? false : null
    reason = "The public address is an Elastic IP, which the provider mistakes for one assigned at launch."
  }

  unchecked {
    attributes  = ["associate_public_ip_address"]
    even_if_set = true
    when        = object.instance_state == "stopped" && config.associate_public_ip_address != null
    reason      = "EC2 does not show whether a stopped instance gets a public address when it starts."
  }
}

rule "aws_key_pair" {
  examined = true
  id       = join("@", concat([config.key_name], compact([config.region])))

  read {
    attributes = ["public_key"]
    witness "aws_key_pair" {
      region             = object.region
      key_pair_id        = object.key_pair_id
      include_public_key = true
    }
    confirm = regex("^ssh-\\S+ \\S+", trimspace(value)) == regex("^ssh-\\S+ \\S+", witness.public_key)
    reason  = "EC2 returns the public key on request; the comment after it is not compared."
  }

  assumed {
    attributes = ["public_key"]
    reason     = "The provider never reads the public key back, and it could not be compared in OpenSSH form."
  }
}

rule "aws_launch_template" {
  examined = true

  read {
    attributes = ["update_default_version"]
    when       = value && object.default_version != object.latest_version
    confirm    = false
    reason     = "The default version is not the latest one, so an update would move it."
  }

  directive {
    attributes = ["update_default_version"]
    when       = !value || object.default_version == object.latest_version
    reason     = "Only tells the provider to make later versions the default; it has nothing to move now."
  }

  equivalent {
    attributes  = ["tag_specifications"]
    overwritten = true
    when        = { for it in value : it.resource_type => it.tags } == { for it in live : it.resource_type => it.tags }
    reason      = "Each kind of resource gets the same tags; only the order of the blocks differs."
  }
}

rule "aws_placement_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_snapshot_create_volume_permission" {
  examined = true
  id       = "${config.snapshot_id}-${config.account_id}"

  implied {
    attributes = ["snapshot_id"]
    equals     = regex("^(.+)-\\d+$", object.id)[0]
    reason     = "The provider finds the permission by its ID, which names the snapshot."
  }

  implied {
    attributes = ["account_id"]
    equals     = regex("\\d+$", object.id)
    reason     = "The provider finds the permission by its ID, which names the account."
  }
}

rule "aws_spot_datafeed_subscription" {
  examined = true
  id       = join("@", concat(["spot-datafeed-subscription"], compact([config.region])))
}

rule "aws_spot_fleet_request" {
  examined = true

  directive {
    attributes = ["wait_for_fulfillment"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }

  directive {
    attributes = ["terminate_instances_on_delete"]
    reason     = "Only tells the provider to remove the instances when it destroys the resource; AWS does not store it."
  }

  unverified {
    attributes = ["launch_specification.placement_group", "launch_specification.placement_tenancy"]
    reason     = "EC2 stores it, but the provider never reads it back."
  }
}

rule "aws_spot_instance_request" {
  directive {
    attributes = ["wait_for_fulfillment"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }

  directive {
    attributes = ["user_data_replace_on_change"]
    reason     = "Only decides whether a later change of user data replaces the instance; AWS does not store it."
  }

  unverified {
    attributes = ["hibernation", "user_data", "volume_tags", "launch_template", "credit_specification"]
    reason     = "The instance has it, but the provider never reads it back for a request."
  }
}

rule "aws_volume_attachment" {
  examined = true
  id = join("@", concat(
    ["${config.device_name}:${config.volume_id}:${config.instance_id}"],
    compact([config.region]),
  ))

  directive {
    attributes = ["force_detach", "skip_destroy", "stop_instance_before_detaching"]
    reason     = "Only steers how the provider detaches the volume on destroy; AWS does not store it."
  }
}

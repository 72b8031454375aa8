rule "aws_ami" {}

rule "aws_ami_launch_permission" {}

rule "aws_ebs_default_kms_key" {
  id = join("@", concat([config.key_arn], compact([config.region])))
}

rule "aws_ebs_encryption_by_default" {}

rule "aws_ebs_snapshot" {
  directive {
    attributes = ["permanent_restore", "temporary_restore_days"]
    reason     = "Sent only with a later request to restore the snapshot from the archive."
  }
}

rule "aws_ebs_volume" {
  directive {
    attributes = ["final_snapshot"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }
}

rule "aws_ec2_fleet" {
  directive {
    attributes = ["terminate_instances"]
    reason     = "Only tells the provider to remove the instances when it destroys the resource; AWS does not store it."
  }
}

rule "aws_ec2_instance_state" {
  id = join("@", concat([config.instance_id], compact([config.region])))

  directive {
    attributes = ["force"]
    reason     = "Only decides how the provider stops the instance; AWS does not store it."
  }
}

rule "aws_ec2_network_insights_analysis" {
  directive {
    attributes = ["wait_for_completion"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_ec2_tag" {
  id = join("@", concat(["${config.resource_id},${config.key}"], compact([config.region])))
}

rule "aws_eip" {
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
  directive {
    attributes = ["allow_reassociation"]
    reason     = "Only lets the provider take the address from another holder when it creates the association."
  }
}

rule "aws_instance" {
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
}

rule "aws_key_pair" {
  id = join("@", concat([config.key_name], compact([config.region])))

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
  directive {
    attributes = ["update_default_version"]
    reason     = "Only tells the provider to make each version that it creates later the default; AWS does not store it."
  }
}

rule "aws_placement_group" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_spot_fleet_request" {
  directive {
    attributes = ["wait_for_fulfillment"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }

  directive {
    attributes = ["terminate_instances_on_delete"]
    reason     = "Only tells the provider to remove the instances when it destroys the resource; AWS does not store it."
  }
}

rule "aws_volume_attachment" {
  id = join("@", concat(
    ["${config.device_name}:${config.volume_id}:${config.instance_id}"],
    compact([config.region]),
  ))

  directive {
    attributes = ["force_detach", "skip_destroy", "stop_instance_before_detaching"]
    reason     = "Only steers how the provider detaches the volume on destroy; AWS does not store it."
  }
}

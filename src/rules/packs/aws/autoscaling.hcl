rule "aws_autoscaling_attachment" {
  examined = true
  id       = "${config.autoscaling_group_name}/${coalesce(config.elb, config.lb_target_group_arn)}"
}

rule "aws_autoscaling_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["force_delete", "force_delete_warm_pool"]
    reason     = "Only tells the provider to delete without draining instances first; AWS does not store it."
  }

  directive {
    attributes = [
      "wait_for_capacity_timeout",
      "min_elb_capacity",
      "wait_for_elb_capacity",
      "ignore_failed_scaling_activities",
    ]
    reason = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }

  directive {
    attributes = ["instance_refresh"]
    reason     = "Tells the provider to start a refresh after later changes; it is no setting of the group."
  }

  equivalent {
    attributes = ["termination_policies"]
    when       = join(",", value) == "Default" && try(length(live), 0) == 0
    reason     = "The provider reports the policy \"Default\" as an empty list unless state spells it out."
  }

  assumed {
    attributes = ["initial_lifecycle_hook"]
    reason     = "These hooks are added when the group is created, and the provider never reads them back."
  }

  unchecked {
    attributes = ["initial_lifecycle_hook"]
    when       = false
    reason     = "A group's hooks are objects of their own, whichever way they were added."
  }
}

rule "aws_autoscaling_group_tag" {
  examined = true
  id       = join("@", concat(["${config.autoscaling_group_name},${config.tag[0].key}"], compact([config.region])))
}

rule "aws_autoscaling_lifecycle_hook" {
  examined = true
  id       = join("@", concat(["${config.autoscaling_group_name}/${config.name}"], compact([config.region])))

  distinguishes {
    attributes = ["autoscaling_group_name"]
    reason     = "The ID is a name that is unique only within the group."
  }
}

rule "aws_autoscaling_notification" {
  examined = true
  id       = config.topic_arn

  implied {
    attributes = ["topic_arn"]
    equals     = object.id
    reason     = "The provider finds the notifications by their ID, which is the topic."
  }

  distinguishes {
    attributes = ["group_names"]
    reason     = "The ID is the topic, which several groups may use."
  }
}

rule "aws_autoscaling_policy" {
  examined = true
  id       = join("@", concat(["${config.autoscaling_group_name}/${config.name}"], compact([config.region])))

  distinguishes {
    attributes = ["autoscaling_group_name"]
    reason     = "The ID is a name that is unique only within the group."
  }
}

rule "aws_autoscaling_schedule" {
  examined = true
  id = join("@", concat(
    ["${config.autoscaling_group_name}/${config.scheduled_action_name}"],
    compact([config.region]),
  ))

  distinguishes {
    attributes = ["autoscaling_group_name"]
    reason     = "The ID is a name that is unique only within the group."
  }
}

rule "aws_autoscaling_traffic_source_attachment" {
  examined = true
  id = join("@", concat(
    ["${config.autoscaling_group_name},${config.traffic_source[0].type},${config.traffic_source[0].identifier}"],
    compact([config.region]),
  ))
}

rule "aws_launch_configuration" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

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

  equivalent {
    attributes  = ["iam_instance_profile"]
    overwritten = true
    when = anytrue([
      for pair in [[value, live], [live, value]] :
      can(regex("^arn:[^:]+:iam::${split(":", object.arn)[4]}:instance-profile/", pair[0])) && basename(pair[0]) == pair[1]
    ])
    reason = "One is the ARN and the other the name of the same instance profile of this account."
  }
}

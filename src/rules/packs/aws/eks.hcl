rule "aws_eks_access_entry" {
  examined = true
  id       = join("@", concat(["${config.cluster_name}:${config.principal_arn}"], compact([config.region])))
}

rule "aws_eks_access_policy_association" {
  examined = true
  id = join("@", concat(
    ["${config.cluster_name}#${config.principal_arn}#${config.policy_arn}"],
    compact([config.region]),
  ))
}

rule "aws_eks_addon" {
  examined = true
  id       = join("@", concat(["${config.cluster_name}:${config.addon_name}"], compact([config.region])))

  directive {
    attributes = ["resolve_conflicts_on_create", "resolve_conflicts_on_update"]
    reason     = "Only says how to settle conflicts while the add-on is being written; EKS does not store it."
  }

  directive {
    attributes = ["preserve"]
    reason     = "Only tells the provider to leave the add-on's software in place on destroy; AWS does not store it."
  }
}

rule "aws_eks_cluster" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["force_update_version"]
    reason     = "Only lets a later version upgrade go ahead despite failed checks; EKS does not store it."
  }

  assumed {
    attributes = ["bootstrap_self_managed_addons", "access_config.bootstrap_cluster_creator_admin_permissions"]
    guessed    = true
    reason     = "Took effect once, at creation; EKS does not report it, and import just says true."
  }
}

rule "aws_eks_fargate_profile" {
  examined = true
  id       = join("@", concat(["${config.cluster_name}:${config.fargate_profile_name}"], compact([config.region])))
}

rule "aws_eks_identity_provider_config" {
  examined = true
  id = join("@", concat(
    ["${config.cluster_name}:${config.oidc[0].identity_provider_config_name}"],
    compact([config.region]),
  ))
}

rule "aws_eks_node_group" {
  examined = true
  id       = join("@", concat(["${config.cluster_name}:${config.node_group_name}"], compact([config.region])))

  directive {
    attributes = ["force_update_version"]
    reason     = "Only lets a later version upgrade go ahead despite failed checks; EKS does not store it."
  }

  implied {
    attributes  = ["launch_template.version"]
    guessed     = true
    overwritten = true
    when        = contains(["$Latest", "$Default"], value)
    witness "aws_launch_template" {
      region = object.region
      id     = object.launch_template[0].id
    }
    equals = tostring(value == "$Latest" ? witness.latest_version : witness.default_version) == live ? value : null
    reason = "EKS reports the number of the version that this alias stands for."
  }
}

rule "aws_eks_pod_identity_association" {}

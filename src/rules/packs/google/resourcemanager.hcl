rule "google_folder" {
  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }
}

rule "google_folder_iam_* | google_folder_organization_policy" {
  equivalent {
    attributes = ["folder"]
    when       = trimprefix(value, "folders/") == trimprefix(live, "folders/")
    reason     = "It is the same folder, with or without the prefix."
  }
}

rule "google_folder_iam_binding" {
  id = join(" ", concat(["${config.folder} ${config.role}"], config.condition[*].title))
}

rule "google_folder_iam_member" {
  id = join(" ", concat(["${config.folder} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_folder_iam_policy" {
  id = config.folder
}

rule "google_folder_organization_policy" {
  id = "folders/${basename(config.folder)}/constraints/${basename(config.constraint)}"
}

rule "google_organization_iam_binding" {
  id = join(" ", concat(["${config.org_id} ${config.role}"], config.condition[*].title))
}

rule "google_organization_iam_member" {
  id = join(" ", concat(["${config.org_id} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_organization_iam_policy" {
  id = config.org_id
}

rule "google_project" {
  id = config.project_id

  assumed {
    attributes = ["auto_create_network"]
    guessed    = true
    reason     = "Took effect once, at creation, and nothing reports whether the default network was kept."
  }

  unchecked {
    attributes = ["auto_create_network"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_project_default_service_accounts" {
  unverified {
    attributes = ["action"]
    reason     = "The provider acts on the accounts once, and never reads what became of them."
  }

  directive {
    attributes = ["restore_policy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_project_iam_binding" {
  id = join(" ", concat(["${config.project} ${config.role}"], config.condition[*].title))
}

rule "google_project_iam_custom_role" {
  id = (
    config.project == null
    ? config.role_id
    : "projects/${config.project}/roles/${config.role_id}"
  )
}

rule "google_project_iam_member" {
  id = join(" ", concat(["${config.project} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_project_iam_policy" {
  id = config.project
}

rule "google_project_organization_policy" {
  id = "projects/${config.project}:constraints/${basename(config.constraint)}"
}

rule "google_project_service" {
  id = "${config.project}/${config.service}"

  directive {
    attributes = ["disable_on_destroy", "disable_dependent_services"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_service_account" {
  id = "projects/${config.project}/serviceAccounts/${config.account_id}@${regex("^[^:]+$", config.project)}.iam.gserviceaccount.com"

  directive {
    attributes = ["create_ignore_already_exists"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}

rule "google_service_account_iam_*" {
  equivalent {
    attributes = ["service_account_id"]
    when       = strcontains(value, "@") && basename(value) == basename(live) && contains([split("/", value)[1], split("/", live)[1]], "-")
    reason     = "It is the same account: a hyphen stands for the project that owns it."
  }
}

rule "google_service_account_iam_binding" {
  id = join(" ", concat(["${config.service_account_id} ${config.role}"], config.condition[*].title))
}

rule "google_service_account_iam_member" {
  id = join(" ", concat(["${config.service_account_id} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_service_account_iam_policy" {
  id = config.service_account_id
}

rule "google_service_account_key" {
  unverified {
    attributes = ["keepers", "private_key_type", "public_key_data", "public_key_type", "service_account_id"]
    reason     = "It went into a key whose private half only creation reports."
  }
}

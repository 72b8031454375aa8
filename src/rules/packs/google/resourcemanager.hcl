rule "google_folder" {
  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["tags"]
    reason     = "Resource Manager tags are bound at creation, and the provider never reads them back."
  }
}

rule "google_folder_iam_binding" {
  id = length(config.condition) > 0 ? null : "${config.folder} ${config.role}"
}

rule "google_folder_iam_member" {
  id = length(config.condition) > 0 ? null : "${config.folder} ${config.role} ${config.member}"
}

rule "google_folder_iam_policy" {
  id = config.folder
}

rule "google_folder_organization_policy" {
  id = "folders/${config.folder}/constraints/${config.constraint}"
}

rule "google_organization_iam_binding" {
  id = length(config.condition) > 0 ? null : "${config.org_id} ${config.role}"
}

rule "google_organization_iam_member" {
  id = length(config.condition) > 0 ? null : "${config.org_id} ${config.role} ${config.member}"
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

  assumed {
    attributes = ["tags"]
    reason     = "Resource Manager tags are bound at creation, and the provider never reads them back."
  }
}

rule "google_project_iam_binding" {
  id = length(config.condition) > 0 ? null : "${config.project} ${config.role}"
}

rule "google_project_iam_custom_role" {
  id = (
    config.project == null
    ? config.role_id
    : "projects/${config.project}/roles/${config.role_id}"
  )
}

rule "google_project_iam_member" {
  id = length(config.condition) > 0 ? null : "${config.project} ${config.role} ${config.member}"
}

rule "google_project_iam_policy" {
  id = config.project
}

rule "google_project_organization_policy" {
  id = "projects/${config.project}:constraints/${config.constraint}"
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

rule "google_service_account_iam_binding" {
  id = length(config.condition) > 0 ? null : "${config.service_account_id} ${config.role}"
}

rule "google_service_account_iam_member" {
  id = length(config.condition) > 0 ? null : "${config.service_account_id} ${config.role} ${config.member}"
}

rule "google_service_account_iam_policy" {
  id = config.service_account_id
}

rule "google_cloud_asset_folder_feed" {
  read {
    attributes = ["feed_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }

  read {
    attributes = ["folder"]
    confirm    = basename(value) == regex("(?:^|/)folders/([^/]+)", object.name)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
}

rule "google_cloud_asset_folder_feed | google_cloud_asset_organization_feed | google_cloud_asset_project_feed" {
  directive {
    attributes = ["billing_project"]
    reason     = "Only names the project that pays for the requests; the feed does not store it."
  }
}

rule "google_cloud_asset_organization_feed" {
  read {
    attributes = ["feed_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }

  read {
    attributes = ["org_id"]
    confirm    = value == regex("(?:^|/)organizations/([^/]+)", object.name)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
}

rule "google_cloud_asset_project_feed" {
  read {
    attributes = ["feed_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

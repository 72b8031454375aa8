terraform {
  required_providers {
    files = { source = "reconcile/files" }
  }
}

# Observed: ../imports.hcl says which object this is, so the block may be empty.
resource "files_file" "database" {}

resource "files_file" "banner" {}

resource "files_file" "settings" {
  path    = "web.env"
  content = "DATABASE_URL=${files_file.database.content}BANNER=${files_file.banner.content}"
}

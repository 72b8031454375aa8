terraform {
  required_providers {
    files = { source = "reconcile/files" }
  }
}

# Observed: ../imports.hcl says which object this is, so the block may be empty.
resource "files_file" "database" {}

resource "files_file" "settings" {
  path    = "jobs.env"
  content = "DATABASE_URL=${files_file.database.content}"
}

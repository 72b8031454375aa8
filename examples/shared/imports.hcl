# One list for both projects:
#   reconcile -C web apply --imports ../imports.hcl
#   reconcile -C jobs apply --imports ../imports.hcl
# Both read these objects. Neither ever writes to them.

adopt "files_file.database" {
  id = "../common/database.url"
}

# `jobs` has no block for this one, and skips it.
adopt "files_file.banner" {
  id = "../common/banner.txt"
}

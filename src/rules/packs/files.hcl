# reconcile/files, the provider that is built in.

rule "files_*" {
  id       = config.path
  examined = true

  directive {
    attributes = ["create_parents", "keep_on_destroy"]
    reason     = "Steers what the provider does; the disk does not record it."
  }
  volatile {
    attributes = ["modified_at"]
    reason     = "Moves whenever the file or directory is touched."
  }
}

rule "files_file" {
  assumed {
    attributes = ["initial_content"]
    reason     = "Written once, at creation. The file may have been edited since."
  }
  unchecked {
    attributes = ["initial_content"]
    when       = false
    reason     = "The content that the file has now is read."
  }
}

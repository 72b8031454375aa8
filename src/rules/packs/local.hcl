# hashicorp/local. Neither type has an importer. Read reports the file as gone unless the SHA-1 hash of
# its content is the ID, and it reads nothing else.

rule "local_file | local_sensitive_file" {
  # Where there is no file, any ID makes Read say so.
  id       = try(filesha1(config.filename), sha1(""))
  examined = true

  read {
    attributes = ["content", "sensitive_content"]
    confirm    = sha1(value) == object.id
    reason     = "It has the same hash as the file."
  }
  read {
    attributes = ["content_base64"]
    confirm    = base64_digest("sha1", value) == object.id
    reason     = "It has the same hash as the file."
  }
  read {
    attributes = ["source"]
    witness "local_sensitive_file" {
      filename = value
    }
    confirm = witness.content_sha1 == object.id
    reason  = "It has the same hash as the file."
  }

  assumed {
    attributes = ["file_permission"]
    reason     = "The provider sets the mode when it writes the file, and never reads it."
  }
  directive {
    attributes = ["directory_permission"]
    reason     = "Steers how missing folders are created."
  }
  distinguishes {
    attributes = ["filename"]
    reason     = "Files with the same content have the same ID."
  }

  implied {
    attributes = ["content_md5"]
    witness "local_sensitive_file" {
      filename = object.filename
    }
    equals = witness.content_md5
    reason = "The provider computes it only when it writes the file."
  }
  implied {
    attributes = ["content_sha1"]
    witness "local_sensitive_file" {
      filename = object.filename
    }
    equals = witness.content_sha1
    reason = "The provider computes it only when it writes the file."
  }
  implied {
    attributes = ["content_sha256"]
    witness "local_sensitive_file" {
      filename = object.filename
    }
    equals = witness.content_sha256
    reason = "The provider computes it only when it writes the file."
  }
  implied {
    attributes = ["content_sha512"]
    witness "local_sensitive_file" {
      filename = object.filename
    }
    equals = witness.content_sha512
    reason = "The provider computes it only when it writes the file."
  }
  implied {
    attributes = ["content_base64sha256"]
    witness "local_sensitive_file" {
      filename = object.filename
    }
    equals = witness.content_base64sha256
    reason = "The provider computes it only when it writes the file."
  }
  implied {
    attributes = ["content_base64sha512"]
    witness "local_sensitive_file" {
      filename = object.filename
    }
    equals = witness.content_base64sha512
    reason = "The provider computes it only when it writes the file."
  }
}

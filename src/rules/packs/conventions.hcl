# What holds across providers. Nothing here may be a setting that a remote system keeps.

rule "*" {
  directive {
    attributes = ["timeouts"]
    when       = length(setsubtract(keys(value), ["create", "read", "update", "delete", "default"])) == 0
    reason     = "Limits how long the provider waits. It is kept only in the state."
  }
  directive {
    attributes = ["force_destroy", "skip_destroy"]
    reason     = "Steers what the provider does when the resource is destroyed."
  }
  unverified {
    attributes = ["*_wo_version", "*_wo_revision"]
    when = anytrue([
      for name, secret in config : try(coalesce(object[trimsuffix(name, "_wo")], tostring(secret)) != tostring(secret), false)
      if endswith(name, "_wo") && secret != null
    ])
    reason = "The provider reports something other than the write-only value under that argument's ordinary name."
  }
  assumed {
    attributes = ["*_wo_version", "*_wo_revision"]
    reason     = "Counts the changes to a write-only argument. Neither can be read."
  }
  unchecked {
    attributes = ["*_wo_version", "*_wo_revision"]
    when       = false
    reason     = "The counter is kept only in the state."
  }
  identifies {
    attributes = ["arn"]
    reason     = "It names the account and region as well as the object."
  }
}

# What tells one object from another when blocks are matched to them, and where its tags are.
rule "*" {
  names {
    equals = trimsuffix(object.name, ".")
    reason = "It has the block's name."
  }
  names {
    equals = object.name
    prefix = object.name_prefix
    reason = "Its name starts with the block's prefix."
  }
  names {
    when   = try(object.name == null, true)
    equals = object.tags.Name
    reason = "It has the block's `Name` tag."
  }
  names {
    when   = try(object.name == null, true)
    equals = object.display_name
    reason = "It has the block's display name."
  }
  environment {
    equals = distinct([
      for key, value in merge([for name in ["labels", "effective_labels", "tags", "tags_all"] : try(tomap(object[name]), {})]...) :
      lower(value) if contains(["env", "environment", "stage", "workspace"], lower(key))
    ])
    reason = "Its tags put it in another environment."
  }
  tags {
    attributes = ["tags", "tags_all", "labels"]
    reason     = "Most providers keep an object's tags or labels here."
  }
}

# Built in, and kept only in the state, so what a block leaves out has no value anywhere.
rule "terraform_data" {
  examined = true

  retained {
    attributes = ["store.sensitive_output"]
    reason     = "The block exists to keep its write-only input in the state."
  }
}

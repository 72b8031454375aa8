# hashicorp/time. Nothing is remote: all that import knows comes from the ID.

rule "time_*" {
  examined = true

  assumed {
    attributes = ["triggers"]
    reason     = "Kept only in the state, so nothing tells which values the time was taken for."
  }
  unchecked {
    attributes = ["triggers"]
    when       = false
    reason     = "Nothing is remote, so what the block leaves out has no value anywhere."
  }
  state_only {
    ids_repeat = true
    reason     = "Nothing is remote, and the ID is only a time."
  }
}

rule "time_static" {
  id = config.rfc3339
}

rule "time_offset" {
  id = join(",", concat([config.base_rfc3339], [
    for unit in ["years", "months", "days", "hours", "minutes", "seconds"] :
    config["offset_${unit}"] == null ? "" : tostring(config["offset_${unit}"])
  ]))

  read {
    attributes = ["offset_*"]
    confirm    = coalesce(value, 0) == coalesce(live, 0)
    reason     = "An offset of zero is the same as none."
  }
}

rule "time_rotating" {
  # An ID of two timestamps does not say which period leads from one to the other.
  read {
    attributes = ["rotation_days", "rotation_hours", "rotation_minutes"]
    when       = live == null && config.rotation_years == null && config.rotation_months == null && length(compact([config.rotation_days, config.rotation_hours, config.rotation_minutes])) == 1
    confirm    = timecmp(timeadd(object.rfc3339, "${1440 * coalesce(config.rotation_days, 0) + 60 * coalesce(config.rotation_hours, 0) + coalesce(config.rotation_minutes, 0)}m"), object.rotation_rfc3339) == 0
    reason     = "This period leads from the base time to the rotation time."
  }
}

rule "time_sleep" {
  directive {
    attributes = ["create_duration", "destroy_duration"]
    reason     = "Steers how long the provider waits."
  }
}

# No read or plan opens a file, so several roots can share the provider's process.
rule "time_*" {
  uses_folder = false
}

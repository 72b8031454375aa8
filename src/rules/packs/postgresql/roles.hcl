# cyrilgdn/postgresql: roles.

rule "postgresql_role" {
  id       = config.name
  examined = true

  directive {
    attributes = ["skip_drop_role", "skip_reassign_owned"]
    reason     = "Steers how the role is dropped."
  }
  directive {
    attributes = ["encrypted"]
    reason     = "Deprecated, and ignored by the provider."
  }

  # Read accepts any plain text beside a SCRAM verifier. Given something that looks like a hash, it
  # hands over the verifier, provided that the role can log in and we are a superuser.
  read {
    attributes = ["password"]
    decoy      = "md5-decoy"
    confirm    = value == probed.password || password_matches(value, probed.password, object.name)
    reason     = "It matches the verifier that the server stores."
  }
  read {
    attributes = ["password_wo_version"]
    probe      = { password = "md5-decoy" }
    confirm    = probed.password == "" ? false : password_matches(config.password_wo, probed.password, object.name)
    reason     = "The write-only password matches the verifier that the server stores."
  }
  assumed {
    attributes = ["password"]
    reason     = "Only a superuser can read a password's verifier, and only for a role that can log in."
  }
  unchecked {
    attributes = ["password"]
    when       = object.login && config.password_wo == null
    reason     = "The role can log in, and the provider does not report whether it has a password."
  }
  equivalent {
    attributes  = ["encrypted_password"]
    when        = config.password == null && config.password_wo == null
    overwritten = true
    reason      = "It says how to store a password, and the block has none."
  }

  equivalent {
    attributes  = ["valid_until"]
    when        = lower(value) == live
    overwritten = true
    reason      = "The server accepts `infinity` in any case."
  }
  # The server prints the time in the session's zone, which is also the zone of a time that names none.
  equivalent {
    attributes = ["valid_until"]
    when = timecmp([
      for time in [for text in [value, live] : regex("^(?P<date>\\d{4}-\\d\\d-\\d\\d)(?:[ T](?P<clock>\\d\\d:\\d\\d)(?P<seconds>:\\d\\d(?:\\.\\d+)?)?)? ?(?P<zone>Z|UTC|[+-]\\d\\d(?::\\d\\d)?)?$", text)] :
      join("", [
        time.date, "T", coalesce(time.clock, "00:00"), coalesce(time.seconds, ":00"),
        replace(replace(coalesce(time.zone, regex("[+-]\\d\\d(?::\\d\\d)?$", live)), "UTC", "Z"), "/^([+-]\\d\\d)$/", "$${1}:00"),
      ])
    ]...) == 0
    overwritten = true
    reason      = "It is another way to write the same time."
  }
}

# cyrilgdn/postgresql: privileges and memberships. These types have no importer. Their Read finds the
# object by its arguments, and then puts an ID of its own in the state.

rule "postgresql_grant" {
  id = join("_", concat(
    compact([config.role, config.database, config.schema, config.object_type]),
    try(sort(config.objects), []),
    try(sort(config.columns), []),
  ))
  examined = true
}

rule "postgresql_default_privileges" {
  id       = join("_", [config.role, config.database, coalesce(config.schema, "noschema"), config.owner, config.object_type])
  examined = true
}

rule "postgresql_grant_role" {
  id       = "${config.role}_${config.grant_role}_${coalesce(config.with_admin_option, false)}"
  examined = true
}

rule "postgresql_grant | postgresql_default_privileges" {
  assumed {
    attributes = ["with_grant_option"]
    reason     = "The provider does not report whether the role may pass these privileges on."
  }
  # Read keeps ALL only beside the privileges that the provider knows, and MAINTAIN is not among them.
  equivalent {
    attributes = ["privileges"]
    when = contains(value, "ALL") && setsubtract(live, ["MAINTAIN"]) == toset({
      database             = ["CONNECT", "CREATE", "TEMPORARY"]
      foreign_data_wrapper = ["USAGE"]
      foreign_server       = ["USAGE"]
      function             = ["EXECUTE"]
      procedure            = ["EXECUTE"]
      routine              = ["EXECUTE"]
      schema               = ["CREATE", "USAGE"]
      sequence             = ["SELECT", "UPDATE", "USAGE"]
      table                = ["DELETE", "INSERT", "REFERENCES", "SELECT", "TRIGGER", "TRUNCATE", "UPDATE"]
      type                 = ["USAGE"]
    }[config.object_type])
    overwritten = true
    reason      = "These are all the privileges on such an object."
  }
  unchecked {
    attributes  = ["privileges"]
    even_if_set = true
    when        = length(config.privileges) == 0 && config.role == "public" && contains(["database", "function", "procedure", "routine", "type"], config.object_type)
    reason      = "Everyone has privileges on such an object until they are revoked, and the provider reports none in either case."
  }
  distinguishes {
    attributes = ["role", "database", "schema", "object_type", "objects", "owner"]
    reason     = "It says whose privileges on which objects are meant."
  }
  distinguishes {
    attributes = ["privileges"]
    when       = object.object_type == "column"
    reason     = "A grant on columns has one privilege, by which Read finds the columns."
  }
}

# Read groups functions by name, and reports what the role has on any of them.
rule "postgresql_grant" {
  unchecked {
    attributes  = ["privileges"]
    even_if_set = true
    when        = length(config.privileges) > 0 && contains(["function", "procedure", "routine"], config.object_type)
    reason      = "The provider does not tell overloads apart, so the role may lack the privilege on some functions of one name."
  }
}

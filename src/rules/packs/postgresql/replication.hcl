# cyrilgdn/postgresql: publications, subscriptions and replication slots.

rule "postgresql_publication | postgresql_replication_slot | postgresql_subscription" {
  id       = "${config.database}.${config.name}"
  examined = true
}

rule "postgresql_physical_replication_slot" {
  id       = config.name
  examined = true
}

rule "postgresql_publication" {
  equivalent {
    attributes  = ["publish_param"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of the operations has no meaning."
  }
  equivalent {
    attributes  = ["tables"]
    when        = toset([for table in value : strcontains(table, ".") ? table : "public.${table}"]) == toset(live)
    overwritten = true
    reason      = "With the default search path, a table that is named without a schema is in `public`."
  }
}

rule "postgresql_subscription" {
  directive {
    attributes = ["create_slot"]
    reason     = "Steers how the subscription is created and dropped."
  }
  read {
    attributes = ["slot_name"]
    reason     = "The provider reports it once the state has a value for it."
  }
  unchecked {
    attributes = ["slot_name"]
    reason     = "The provider reports the slot only if the block names one, so it may not be the one named after the subscription."
  }
  # A keyword that comes twice makes the object expression fail, so the order then counts.
  equivalent {
    attributes = ["conninfo"]
    when = length(regexall("['\\\\]", "${value}${live}")) == 0 && length(distinct([
      for text in [value, live] : jsonencode({
        for setting in regexall("\\S+", text) : regex("^(\\w+)=.", setting)[0] => setting
      })
    ])) == 1
    overwritten = true
    reason      = "It has the same settings in another order."
  }
}

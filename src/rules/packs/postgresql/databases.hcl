# cyrilgdn/postgresql: databases, and the schemas and extensions in them.

rule "postgresql_*" {
  directive {
    attributes = ["drop_cascade"]
    reason     = "Steers how the object is dropped."
  }
}

rule "postgresql_database" {
  id       = config.name
  examined = true

  assumed {
    attributes = ["template"]
    guessed    = true
    reason     = "The server does not record which template a database was copied from."
  }
  unchecked {
    attributes = ["template"]
    when       = false
    reason     = "A block that names no template accepts any."
  }
  directive {
    attributes = ["alter_object_ownership"]
    reason     = "Steers what happens when the owner changes."
  }

  equivalent {
    attributes = ["encoding"]
    when = length(distinct([
      for name in [for spelling in [value, live] : upper(replace(spelling, "/[^A-Za-z0-9]/", ""))] :
      lookup({
        UNICODE   = "UTF8"
        ISO88591  = "LATIN1"
        ISO88592  = "LATIN2"
        ISO88593  = "LATIN3"
        ISO88594  = "LATIN4"
        ISO88599  = "LATIN5"
        ISO885910 = "LATIN6"
        ISO885913 = "LATIN7"
        ISO885914 = "LATIN8"
        ISO885915 = "LATIN9"
        ISO885916 = "LATIN10"
        KOI8      = "KOI8R"
        WIN       = "WIN1251"
        ALT       = "WIN866"
        ABC       = "WIN1258"
        TCVN      = "WIN1258"
        TCVN5712  = "WIN1258"
        VSCII     = "WIN1258"
      }, name, replace(name, "WINDOWS", "WIN"))
    ])) == 1
    overwritten = true
    reason      = "It is another name of the database's encoding."
  }
  equivalent {
    attributes = ["lc_collate", "lc_ctype"]
    when = length(distinct([
      for locale in [value, live] : locale == "POSIX" ? "C" : replace(locale, "/\\.(?i:utf-?8)(@|$)/", ".utf8$${1}")
    ])) == 1
    overwritten = true
    reason      = "It is another name of the database's locale."
  }
  equivalent {
    attributes  = ["encoding", "lc_collate", "lc_ctype"]
    when        = upper(value) == "DEFAULT"
    overwritten = true
    reason      = "DEFAULT asks for no particular value: a database takes the one that its template had."
  }
  equivalent {
    attributes  = ["tablespace_name"]
    when        = upper(value) == "DEFAULT" && live == "pg_default"
    overwritten = true
    reason      = "The default tablespace is named pg_default."
  }
}

rule "postgresql_schema" {
  id       = "${config.database}.${config.name}"
  examined = true

  directive {
    attributes = ["if_not_exists"]
    reason     = "Steers how the schema is created."
  }
  unverified {
    attributes = ["policy"]
    reason     = "The provider does not report a schema's grants, so they may be missing."
  }
  unchecked {
    attributes = ["policy"]
    when       = false
    reason     = "A block with no policy leaves the schema's grants to other resources."
  }
}

rule "postgresql_extension" {
  id       = "${config.database}.${config.name}"
  examined = true

  directive {
    attributes = ["create_cascade"]
    reason     = "Steers how the extension is created."
  }
}

# No read or plan opens a file, so several roots can share the provider's process.
rule "postgresql_*" {
  uses_folder = false
}

rule "postgresql_role" {
  managed_by {
    attributes = ["roles"]
    types      = ["postgresql_grant_role"]
    through    = "role"
    when       = value == other.grant_role
    reason     = "Each membership can be a resource of its own."
  }
}

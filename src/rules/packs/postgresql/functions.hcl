# cyrilgdn/postgresql: functions. Read parses the definition that the server prints, so everything
# comes back in the server's spelling, and most of it forces replacement.

rule "postgresql_function" {
  id       = "${config.database}.${coalesce(config.schema, "public")}.${config.name}(${join(",", [for arg in config.arg : arg.type if upper(coalesce(arg.mode, "IN")) != "OUT"])})"
  examined = true

  # A function keeps no length or precision, except that it decides which type `float(p)` is.
  equivalent {
    attributes = ["arg.type", "returns"]
    when = !strcontains("${value}${live}", "\"") && length(distinct([
      for type in [value, live] : replace(join(" ", [
        for word in regexall("[\\w$.]+|\\S", replace(
          replace(lower(type), "/\\bfloat\\s*\\(\\s*(1?\\d|2[0-4])\\s*\\)/", "real"),
          "/\\([\\d\\s,]+\\)|\\b(pg_catalog|public)\\./", "",
        )) :
        lookup({
          array       = "[ ]"
          bool        = "boolean"
          bpchar      = "character"
          char        = "character"
          dec         = "numeric"
          decimal     = "numeric"
          float       = "double precision"
          float4      = "real"
          float8      = "double precision"
          int         = "integer"
          int2        = "smallint"
          int4        = "integer"
          int8        = "bigint"
          timestamptz = "timestamp with time zone"
          timetz      = "time with time zone"
          varbit      = "bit varying"
          varchar     = "character varying"
        }, word, word)
      ]), " without time zone", "")
    ])) == 1
    overwritten = true
    reason      = "It is another name of the same type."
  }

  # Read expects a name before each type. Without one it reports nothing, or it takes the first word
  # of the type for the name. The server found the function by the types in its ID.
  equivalent {
    attributes = ["arg"]
    when = length(value) == length(live) && endswith(replace(object.id, " ", ""), replace("(${join(",", value[*].type)})", " ", "")) && alltrue([
      for index, arg in value :
      upper(coalesce(arg.mode, "IN")) == "IN" && live[index].mode == "IN"
      && join("", compact([arg.default])) == live[index].default
      && (join("", compact([arg.name])) == live[index].name || (
        length(compact([arg.name])) == 0
        && can(regex("^((character|bit) varying|double precision|time(stamp)? with(out)? time zone)(\\[\\])?$", "${live[index].name} ${live[index].type}"))
      ))
    ])
    overwritten = true
    reason      = "The function was found by these argument types, which the provider misreads where they have no names."
  }

  equivalent {
    attributes  = ["arg.mode"]
    when        = upper(value) == live
    overwritten = true
    reason      = "The server accepts a mode in any case."
  }
  equivalent {
    attributes  = ["arg.name", "language"]
    when        = !strcontains(live, "\"") && lower(value) == live
    overwritten = true
    reason      = "The server turns a name without quotes into lower case."
  }
  equivalent {
    attributes = ["arg.default"]
    when = anytrue([
      for constant in [regex("^('(?:[^']|'')*'|NULL|true|false|CURRENT_[A-Z]+|now\\(\\))(?:::[a-z ]+(?:\\[\\])?)?$", live)[0]] :
      value == constant || (startswith(constant, "'") ? can(tonumber(value)) && "'${value}'" == constant : lower(value) == lower(constant))
    ])
    overwritten = true
    reason      = "It is the same constant, which the server prints with its type."
  }
  equivalent {
    attributes  = ["body"]
    when        = contains(["sql", "plpgsql"], lower(object.language)) && trimspace(value) == trimspace(live)
    overwritten = true
    reason      = "The bodies differ only in the white space around them."
  }
}

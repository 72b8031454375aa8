"""Objects that the server describes in other words than their blocks do."""

from byhand import Made, Subject, pair, psql


@pair(replace="encoding", peers_differ=True)
def encoding(it: Subject) -> Made:
    psql(f"CREATE DATABASE {it.snake} TEMPLATE template0 ENCODING '{it.pick('UTF8', twin='LATIN1')}'")
    body = f"""
        name            = "{it.snake}"
        encoding        = "utf-8"
        lc_collate      = "POSIX"
        lc_ctype        = "DEFAULT"
        tablespace_name = "DEFAULT"
    """
    return Made("postgresql_database", it.snake, body)


def expiring(it: Subject, live: str, configured: str) -> Made:
    psql(f"CREATE ROLE {it.snake} VALID UNTIL '{live}'")
    return Made("postgresql_role", None, f'name = "{it.snake}"\nvalid_until = "{configured}"')


@pair(update="valid_until", peers_differ=True)
def expiry_date(it: Subject) -> Made:
    return expiring(it, it.pick("2040-01-01", twin="2040-01-01 12:00"), "2040-01-01")


@pair(update="valid_until", peers_differ=True)
def expiry_zone(it: Subject) -> Made:
    return expiring(
        it,
        it.pick("2040-01-01 10:00+00", twin="2040-01-01 12:00+00"),
        "2040-01-01T12:00:00+02:00",
    )


@pair(noted=("password", "unverified"))
def hashed_password(it: Subject) -> Made:
    psql(f"CREATE ROLE {it.snake} LOGIN PASSWORD 'orchard'")
    verifier = psql(f"SELECT passwd FROM pg_shadow WHERE usename = '{it.snake}'")
    if it.twin:
        psql(f"ALTER ROLE {it.snake} PASSWORD 'thicket'")
    return Made(
        "postgresql_role",
        None,
        f'name = "{it.snake}"\nlogin = true\npassword = "{verifier}"',
    )


def function(it: Subject, types: str, definition: str, body: str) -> Made:
    psql(f"CREATE FUNCTION {it.snake}{definition}")
    body = f'database = "postgres"\nname = "{it.snake}"\n{body}'
    return Made("postgresql_function", f"postgres.public.{it.snake}({types})", body)


@pair(replace="returns", peers_differ=True)
def type_aliases(it: Subject) -> Made:
    arguments = "amount int, label varchar(10) DEFAULT 'net', since timestamptz[] DEFAULT NULL"
    definition = f"({arguments}) RETURNS SETOF {it.pick('int8', twin='int4')} LANGUAGE sql AS $$ SELECT 1 $$"
    body = """
        language = "SQL"
        returns  = "setof int8"
        body     = "SELECT 1"
        arg {
          name = "Amount"
          type = "INT"
          mode = "in"
        }
        arg {
          name    = "label"
          type    = "varchar(10)"
          default = "'net'"
        }
        arg {
          name    = "since"
          type    = "timestamptz[]"
          default = "null"
        }
    """
    return function(it, "int,varchar,timestamptz[]", definition, body)


@pair(replace="arg.name", peers_differ=True)
def unnamed_arguments(it: Subject) -> Made:
    definition = f"({it.pick('', twin='amount')} int, float8) RETURNS integer LANGUAGE sql AS 'SELECT 1'"
    body = """
        language = "sql"
        returns  = "integer"
        body     = "SELECT 1"
        arg { type = "int" }
        arg { type = "float8" }
    """
    return function(it, "int,float8", definition, body)


@pair(update="publish_param", peers_differ=True)
def publication(it: Subject) -> Made:
    operations = it.pick("insert, update", twin="insert")
    psql(
        f"CREATE TABLE {it.snake} (); CREATE PUBLICATION {it.snake} FOR TABLE {it.snake} WITH (publish = '{operations}')"
    )
    body = f"""
        database      = "postgres"
        name          = "{it.snake}"
        tables        = ["{it.snake}"]
        publish_param = ["update", "insert"]
    """
    return Made("postgresql_publication", None, body)


@pair(replace="conninfo", peers_differ=True)
def subscription(it: Subject) -> Made:
    connection = f"dbname={it.pick('shop', twin='archive')} host=127.0.0.1"
    psql(f"CREATE SUBSCRIPTION {it.snake} CONNECTION '{connection}' PUBLICATION orders WITH (connect = false)")
    body = f"""
        database     = "postgres"
        name         = "{it.snake}"
        conninfo     = "host=127.0.0.1 dbname=shop"
        publications = ["orders"]
    """
    return Made("postgresql_subscription", f"postgres.{it.snake}", body)

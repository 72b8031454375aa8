"""Objects made with psql."""

from byhand import Made, Subject, pair, psql


@pair(update="password")
def login_role(it: Subject) -> Made:
    psql(f"CREATE USER {it.snake} PASSWORD '{it.pick('swordfish', twin='marlin')}'")
    return Made(
        "postgresql_role",
        it.snake,
        f"""
        name     = "{it.snake}"
        login    = true
        password = "swordfish"
    """,
    )


@pair(update="roles")
def group_role(it: Subject) -> Made:
    psql(f"CREATE ROLE {it.snake} IN ROLE pg_read_all_data, {it.pick('pg_monitor', twin='pg_write_all_data')}")
    return Made(
        "postgresql_role",
        it.snake,
        f"""
        name  = "{it.snake}"
        roles = ["pg_monitor", "pg_read_all_data"]
    """,
    )


@pair(update="valid_until", peers_differ=True)
def expiring_role(it: Subject) -> Made:
    psql(f"CREATE ROLE {it.snake} LOGIN VALID UNTIL '{it.pick(2035, twin=2036)}-01-01'")
    return Made(
        "postgresql_role",
        it.snake,
        f"""
        name        = "{it.snake}"
        login       = true
        valid_until = "2035-01-01"
    """,
    )


@pair(update="statement_timeout", known={"failed": "The provider's Read fails on a timeout that has a unit."})
def limited_role(it: Subject) -> Made:
    psql(f"""
        CREATE ROLE {it.snake};
        ALTER ROLE {it.snake} SET statement_timeout = '{it.pick("30s", twin="5min")}';
    """)
    return Made(
        "postgresql_role",
        it.snake,
        f"""
        name              = "{it.snake}"
        statement_timeout = 30000
    """,
    )


@pair(update="search_path")
def search_path(it: Subject) -> Made:
    psql(f"""
        CREATE ROLE {it.snake};
        ALTER ROLE {it.snake} SET search_path = {it.pick('"$user", shop, public', twin='"$user", public, shop')};
    """)
    return Made(
        "postgresql_role",
        it.snake,
        f"""
        name        = "{it.snake}"
        search_path = ["$user", "shop", "public"]
    """,
    )


@pair(update="connection_limit")
def database(it: Subject) -> Made:
    psql(f"CREATE DATABASE {it.snake} {it.pick('', twin='CONNECTION LIMIT 5')}")
    return Made("postgresql_database", it.snake, f'name = "{it.snake}"')


@pair(replace="encoding", peers_differ=True)
def encoded_database(it: Subject) -> Made:
    psql(f"CREATE DATABASE {it.snake} TEMPLATE template0 ENCODING '{it.pick('utf-8', twin='latin1')}'")
    return Made(
        "postgresql_database",
        it.snake,
        f"""
        name       = "{it.snake}"
        owner      = "postgres"
        template   = "template0"
        encoding   = "utf-8"
        lc_collate = "C"
    """,
    )


@pair(update="owner")
def schema(it: Subject) -> Made:
    psql(f"CREATE ROLE {it.snake}; CREATE SCHEMA {it.snake} {it.pick(f'AUTHORIZATION {it.snake}', twin='')}")
    return Made(
        "postgresql_schema",
        f"postgres.{it.snake}",
        f"""
        name  = "{it.snake}"
        owner = "{it.snake}"
    """,
    )


@pair(update="schema")
def extension(it: Subject) -> Made:
    psql(f"CREATE DATABASE {it.snake}")
    psql(f"CREATE SCHEMA tools; CREATE EXTENSION pg_trgm {it.pick('', twin='SCHEMA tools')}", database=it.snake)
    return Made(
        "postgresql_extension",
        f"{it.snake}.pg_trgm",
        f"""
        name     = "pg_trgm"
        database = "{it.snake}"
        schema   = "public"
    """,
    )


@pair(update="body", peers_differ=True)
def function(it: Subject) -> Made:
    psql(f"CREATE FUNCTION {it.snake}(n int) RETURNS int LANGUAGE sql AS 'SELECT n + {it.pick(1, twin=2)}'")
    return Made(
        "postgresql_function",
        f"postgres.public.{it.snake}(integer)",
        f"""
        name     = "{it.snake}"
        language = "sql"
        returns  = "int"
        body     = "SELECT n + 1"
        arg {{
          name = "n"
          type = "int"
        }}
    """,
    )


@pair(update="tables", peers_differ=True)
def publication(it: Subject) -> Made:
    psql(f"""
        CREATE TABLE {it.snake}_orders (id int);
        CREATE TABLE {it.snake}_users (id int);
        CREATE PUBLICATION {it.snake} FOR TABLE {it.snake}_{it.pick("orders", twin="users")};
    """)
    return Made(
        "postgresql_publication",
        f"postgres.{it.snake}",
        f"""
        name   = "{it.snake}"
        tables = ["{it.snake}_orders"]
    """,
    )


@pair(update="privileges")
def table_grant(it: Subject) -> Made:
    psql(f"""
        CREATE ROLE {it.snake};
        CREATE SCHEMA {it.snake};
        CREATE TABLE {it.snake}.orders (id int);
        GRANT INSERT, {it.pick("SELECT", twin="DELETE")} ON ALL TABLES IN SCHEMA {it.snake} TO {it.snake};
    """)
    return Made(
        "postgresql_grant",
        f"{it.snake}_postgres_{it.snake}_table",
        f"""
        database    = "postgres"
        role        = "{it.snake}"
        schema      = "{it.snake}"
        object_type = "table"
        privileges  = ["SELECT", "INSERT"]
    """,
    )


@pair(update="privileges")
def database_grant(it: Subject) -> Made:
    psql(f"""
        CREATE ROLE {it.snake};
        GRANT {it.pick("ALL", twin="CONNECT")} ON DATABASE postgres TO {it.snake};
    """)
    return Made(
        "postgresql_grant",
        f"{it.snake}_postgres_database",
        f"""
        database    = "postgres"
        role        = "{it.snake}"
        object_type = "database"
        privileges  = ["ALL"]
    """,
    )


@pair(update="options")
def foreign_server(it: Subject) -> Made:
    psql(f"""
        CREATE EXTENSION IF NOT EXISTS postgres_fdw;
        CREATE SERVER {it.snake} FOREIGN DATA WRAPPER postgres_fdw
          OPTIONS (port '5432', dbname '{it.pick("shop", twin="blog")}');
    """)
    return Made(
        "postgresql_server",
        it.snake,
        f"""
        server_name = "{it.snake}"
        fdw_name    = "postgres_fdw"
        options     = {{ dbname = "shop", port = 5432 }}
    """,
    )

"""Privileges and memberships, whose types have no importer."""

from byhand import Made, Subject, pair, psql


def grant(it: Subject, statement: str, body: str, type_name: str = "postgresql_grant") -> Made:
    """Runs the statement once there is a role, and a schema of the same name with two tables."""
    name = it.snake
    psql(f"""
        CREATE ROLE {name};
        CREATE SCHEMA {name};
        SET search_path = {name};
        CREATE TABLE orders (id int, total int);
        CREATE TABLE refunds (id int);
        {statement};
    """)
    return Made(
        type_name,
        None,
        f'database = "postgres"\nrole = "{name}"\nschema = "{name}"\n{body}',
    )


@pair(update="privileges")
def schema(it: Subject) -> Made:
    statement = f"GRANT {it.pick('USAGE', twin='USAGE, CREATE')} ON SCHEMA {it.snake} TO {it.snake}"
    return grant(it, statement, 'object_type = "schema"\nprivileges = ["USAGE"]')


@pair(update="privileges")
def all_on_schema(it: Subject) -> Made:
    statement = f"GRANT {it.pick('USAGE, CREATE', twin='USAGE')} ON SCHEMA {it.snake} TO {it.snake}"
    return grant(it, statement, 'object_type = "schema"\nprivileges = ["ALL"]')


@pair(update="privileges")
def every_table(it: Subject) -> Made:
    statement = f"GRANT {it.pick('SELECT', twin='INSERT')} ON orders, refunds TO {it.snake}"
    return grant(it, statement, 'object_type = "table"\nprivileges = ["SELECT"]')


@pair(update="privileges", peers_differ=True)
def all_on_one_table(it: Subject) -> Made:
    statement = f"GRANT ALL ON {it.pick('orders', twin='refunds')} TO {it.snake}"
    return grant(
        it,
        statement,
        'object_type = "table"\nobjects = ["orders"]\nprivileges = ["ALL"]',
    )


@pair(noted=("with_grant_option", "unchecked"))
def columns(it: Subject) -> Made:
    statement = f"GRANT SELECT (id, total) ON orders TO {it.snake} {it.pick('', twin='WITH GRANT OPTION')}"
    body = 'object_type = "column"\nobjects = ["orders"]\ncolumns = ["id", "total"]\nprivileges = ["SELECT"]'
    return grant(it, statement, body)


@pair(noted=("with_grant_option", "unchecked"))
def grant_option(it: Subject) -> Made:
    statement = f"GRANT USAGE ON SCHEMA {it.snake} TO {it.snake} {it.pick('', twin='WITH GRANT OPTION')}"
    return grant(it, statement, 'object_type = "schema"\nprivileges = ["USAGE"]')


@pair(noted=("privileges", "unchecked"))
def revoked_from_public(it: Subject) -> Made:
    psql(f"CREATE DATABASE {it.snake}")
    if not it.twin:
        psql(f"REVOKE ALL ON DATABASE {it.snake} FROM PUBLIC")
    body = f'database = "{it.snake}"\nrole = "public"\nobject_type = "database"\nprivileges = []'
    return Made("postgresql_grant", None, body)


@pair(update="privileges")
def default_privileges(it: Subject) -> Made:
    privileges = it.pick("SELECT", twin="SELECT, DELETE")
    statement = f"ALTER DEFAULT PRIVILEGES IN SCHEMA {it.snake} GRANT {privileges} ON TABLES TO {it.snake}"
    body = 'owner = "postgres"\nobject_type = "table"\nprivileges = ["SELECT"]'
    return grant(it, statement, body, "postgresql_default_privileges")


@pair(replace="with_admin_option")
def membership(it: Subject) -> Made:
    psql(f"CREATE ROLE {it.snake}; GRANT pg_monitor TO {it.snake} {it.pick('', twin='WITH ADMIN OPTION')}")
    return Made(
        "postgresql_grant_role",
        f"{it.snake}_pg_monitor_false",
        f'role = "{it.snake}"\ngrant_role = "pg_monitor"',
    )

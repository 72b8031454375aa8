"""Types whose importer does not give Read what it needs."""

from byhand import Made, Subject, pair, psql


def create_server(it: Subject, database: str) -> None:
    psql(f"""
        CREATE FOREIGN DATA WRAPPER {it.snake};
        CREATE SERVER {it.snake} FOREIGN DATA WRAPPER {it.snake} OPTIONS (dbname '{database}');
    """)


@pair(update="options")
def server(it: Subject) -> Made:
    create_server(it, it.pick("shop", twin="archive"))
    body = f'server_name = "{it.snake}"\nfdw_name = "{it.snake}"\noptions = {{ dbname = "shop" }}'
    return Made("postgresql_server", None, body)


@pair(update="options")
def user_mapping(it: Subject) -> Made:
    create_server(it, "shop")
    psql(f"CREATE USER MAPPING FOR postgres SERVER {it.snake} OPTIONS (password '{it.pick('oak', twin='elm')}')")
    body = f'server_name = "{it.snake}"\nuser_name = "postgres"\noptions = {{ password = "oak" }}'
    return Made("postgresql_user_mapping", None, body)

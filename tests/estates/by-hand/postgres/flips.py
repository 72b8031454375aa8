"""Experiments on the directives of the PostgreSQL pack."""

from byhand import Applied, Subject, control, directive


@control(connection_limit=(1, 2))
def setting(it: Subject) -> Applied:
    return role.write(it)


@directive("skip_drop_role", "skip_reassign_owned", resends=True)
def role(it: Subject) -> Applied:
    return Applied("postgresql_role", f'name = "{it.snake}"')


@directive("alter_object_ownership")
def database(it: Subject) -> Applied:
    return Applied("postgresql_database", f'name = "{it.snake}"')


@directive("drop_cascade", "if_not_exists")
def schema(it: Subject) -> Applied:
    return Applied("postgresql_schema", f'name = "{it.snake}"')


@directive("drop_cascade", "create_cascade")
def extension(it: Subject) -> Applied:
    return Applied("postgresql_extension", 'name = "citext"')


@directive("drop_cascade")
def publication(it: Subject) -> Applied:
    return Applied("postgresql_publication", f'name = "{it.snake}"')


@directive("drop_cascade", resends=True)
def function(it: Subject) -> Applied:
    return Applied("postgresql_function", f'name = "{it.snake}"\nreturns = "integer"\nbody = "BEGIN RETURN 1; END"')

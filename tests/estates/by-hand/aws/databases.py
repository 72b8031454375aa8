"""RDS and ElastiCache."""

from typing import Any

from byhand import Made, Subject, aws, pair

PASSWORD = "a-long-lab-password"


def password(it: Subject) -> dict[str, Any]:
    """The twin's password is managed by AWS, so it cannot be the configured one."""
    return it.pick({"MasterUserPassword": PASSWORD}, twin={"ManageMasterUserPassword": True})


@pair(noted=("password_wo_version", "unverified"), notes={"password_wo_version": "assumed"})
def instance_write_only(it: Subject) -> Made:
    aws("rds").create_db_instance(
        DBInstanceIdentifier=it.name,
        Engine="postgres",
        DBInstanceClass="db.t3.micro",
        AllocatedStorage=20,
        MasterUsername="root",
        **password(it),
    )
    body = f"""
        identifier          = "{it.name}"
        engine              = "postgres"
        instance_class      = "db.t3.micro"
        allocated_storage   = 20
        username            = "root"
        password_wo         = "{PASSWORD}"
        password_wo_version = 1
    """
    return Made("aws_db_instance", None, body)


def user(it: Subject, settings: str, **authentication: Any) -> Made:
    access = "on ~* +@all"
    aws("elasticache").create_user(
        UserId=it.name, UserName=it.name, Engine="redis", AccessString=access, **authentication
    )
    body = f"""
        user_id       = "{it.name}"
        user_name     = "{it.name}"
        engine        = "redis"
        access_string = "{access}"
        {settings}
    """
    return Made("aws_elasticache_user", None, body)


@pair(update="passwords_wo_version", notes={"passwords_wo_version": "assumed"})
def user_write_only(it: Subject) -> Made:
    authentication: dict[str, Any] = it.pick({"Passwords": [PASSWORD]}, twin={"NoPasswordRequired": True})
    return user(it, f'passwords_wo = "{PASSWORD}"\npasswords_wo_version = 1', **authentication)


@pair(update="passwords", notes={"passwords": "assumed"})
def user_second_password(it: Subject) -> Made:
    return user(it, f'passwords = ["{PASSWORD}"]', Passwords=it.pick([PASSWORD], twin=[PASSWORD, f"{PASSWORD}-2"]))

"""Experiments on the directives of the Google pack."""

from byhand import Applied, Subject, control, directive


@control(description=("first", "second"))
def setting(it: Subject) -> Applied:
    return service_account.write(it)


@directive("force_destroy", resends=True)
def bucket(it: Subject) -> Applied:
    return Applied("google_storage_bucket", f'name = "{it.name}"\nlocation = "EU"')


@directive("delete_contents_on_destroy", resends=True)
def dataset(it: Subject) -> Applied:
    return Applied("google_bigquery_dataset", f'dataset_id = "{it.snake}"')


@directive("deletion_protection")
def secret(it: Subject) -> Applied:
    return Applied("google_secret_manager_secret", f'secret_id = "{it.name}"\nreplication {{\nauto {{}}\n}}')


@directive("create_ignore_already_exists")
def service_account(it: Subject) -> Applied:
    return Applied("google_service_account", f'account_id = "{it.name}"')


@directive("disable_on_destroy", "disable_dependent_services")
def project_service(it: Subject) -> Applied:
    return Applied("google_project_service", 'service = "run.googleapis.com"')


@directive("create_snapshot_before_destroy", create_snapshot_before_destroy_prefix=("first", "last"))
def disk(it: Subject) -> Applied:
    return Applied("google_compute_disk", f'name = "{it.name}"\nsize = 10')


@directive("deletion_protection", resends=True)
def run_service(it: Subject) -> Applied:
    return Applied(
        "google_cloud_run_v2_service",
        f"""
        name     = "{it.name}"
        location = "europe-west1"
        template {{
          containers {{ image = "shop" }}
        }}
    """,
    )

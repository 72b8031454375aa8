"""Cloud Tasks, Colab, Cloud Logging and Pub/Sub."""

from _project import LOCATION, PROJECT, REGION, put
from byhand import Made, Subject, pair


def queue(it: Subject, state: str, body: str = "") -> Made:
    path = put("tasks", f"{LOCATION}/queues/{it.name}", state=state)
    return Made(
        "google_cloud_tasks_queue",
        path,
        f'name = "{it.name}"\n location = "{REGION}"\n {body}',
    )


@pair(update="desired_state")
def running_queue(it: Subject) -> Made:
    return queue(it, it.pick("RUNNING", twin="PAUSED"), 'desired_state = "RUNNING"')


@pair(update="desired_state")
def paused_queue(it: Subject) -> Made:
    return queue(it, it.pick("PAUSED", twin="RUNNING"), 'desired_state = "PAUSED"')


def runtime(it: Subject, **state: str) -> Made:
    user = "analyst@example.com"
    path = put("colab", f"{LOCATION}/notebookRuntimes/{it.name}", displayName=it.name, runtimeUser=user, **state)
    block = f"""
        name          = "{it.name}"
        location      = "{REGION}"
        display_name  = "{it.name}"
        runtime_user  = "{user}"
        desired_state = "RUNNING"
    """
    return Made("google_colab_runtime", path, block)


@pair(update="desired_state")
def running_runtime(it: Subject) -> Made:
    return runtime(it, state=it.pick("RUNNING", twin="STOPPED"))


@pair(noted=("desired_state", "assumed"))
def runtime_state_unread(it: Subject) -> Made:
    """The provider does not read this field."""
    return runtime(it, runtimeState=it.pick("RUNNING", twin="STOPPED"))


@pair(update="custom_writer_identity")
def sink_writer(it: Subject) -> Made:
    destination = "storage.googleapis.com/logs"
    writer = f"serviceAccount:{it.pick('logs', twin='other')}@{PROJECT}.iam.gserviceaccount.com"
    put(
        "logging",
        f"projects/{PROJECT}/sinks/{it.name}",
        destination=destination,
        writerIdentity=writer,
    )
    block = f'''
        project                = "{PROJECT}"
        name                   = "{it.name}"
        destination            = "{destination}"
        custom_writer_identity = "serviceAccount:logs@{PROJECT}.iam.gserviceaccount.com"
    '''
    return Made("google_logging_project_sink", None, block)


@pair(update="message_retention_duration", peers_differ=True)
def retention(it: Subject) -> Made:
    duration = it.pick("600.500s", twin="600s")
    path = put(
        "pubsub",
        f"projects/{PROJECT}/topics/{it.name}",
        messageRetentionDuration=duration,
    )
    return Made(
        "google_pubsub_topic",
        path,
        f'name = "{it.name}"\n message_retention_duration = "600.5s"',
    )

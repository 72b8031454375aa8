"""The stand-in's project, and a way to put an object there in the form in which Google's API would return it."""

from typing import Any

from byhand import google

PROJECT = "shop-lab"
NUMBER = "123456789012"
REGION = "europe-west1"
ZONE = "europe-west1-b"
LOCATION = f"projects/{PROJECT}/locations/{REGION}"


def put(api: str, path: str, **fields: Any) -> str:
    """Stores an object under its path, which is returned."""
    google("PUT", f"/{api}/v1/{path}", {"name": path.rpartition("/")[2], **fields})
    return path

"""Clients of the lab's servers. Each finds its server through the environment, and raises on failure."""

import json
import os
import subprocess
import urllib.error
import urllib.request
from functools import cache
from typing import Any


def run(*command: str, stdin: str = "") -> str:
    """Runs a program, and returns what it printed."""
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout.strip()


@cache
def aws(service: str, region: str = "us-east-1") -> Any:
    """A boto3 client."""
    # Only the lab's Python has boto3, and this module is also loaded before the runner switches to it.
    import boto3  # type: ignore

    return boto3.client(service, region_name=region, endpoint_url=os.environ["AWS_ENDPOINT_URL"])


def kubectl(*arguments: str, stdin: str = "") -> str:
    return run("kubectl", *arguments, stdin=stdin)


def kubectl_create(manifest: str | dict[str, Any]) -> str:
    """Creates the objects of a manifest, given as YAML or as a dictionary."""
    return kubectl("create", "-f", "-", stdin=manifest if isinstance(manifest, str) else json.dumps(manifest))


def psql(statements: str, database: str = "postgres") -> str:
    """Runs each statement in its own transaction, and returns the rows without headings."""
    return run("psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-d", database, stdin=statements)


def vault(*arguments: str, stdin: str = "") -> str:
    return run("vault", *arguments, stdin=stdin)


def vault_write(path: str, /, **fields: Any) -> Any:
    """Does what `vault write` does without starting the CLI, which is slow. Returns the response's data."""
    headers = {"X-Vault-Token": os.environ["VAULT_TOKEN"]}
    return _request("POST", f"{os.environ['VAULT_ADDR']}/v1/{path}", fields, headers).get("data")


def google(method: str, path: str, body: Any = None) -> Any:
    """Calls the stand-in for Google Cloud, with a path such as `/storage/v1/b?project=shop-lab`."""
    return _request(method, os.environ["LAB_GOOGLE_URL"] + path, body, {})


def azure(method: str, path: str, body: Any = None) -> Any:
    """Calls the stand-in for Azure, with a resource's ID or the whole URL of a vault or a storage account."""
    url = path if path.startswith("https://") else f"https://{os.environ['ARM_METADATA_HOSTNAME']}{path}"
    return _request(method, url, body, {})


def _request(method: str, url: str, body: Any, headers: dict[str, str]) -> Any:
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json", **headers}, method=method)
    try:
        with urllib.request.urlopen(request, timeout=60) as response:
            return json.loads(response.read() or "{}")
    except urllib.error.HTTPError as error:
        raise RuntimeError(f"{method} {url}: {error.code} {error.read().decode().strip()}") from None

"""Finds out which writes a server received, and when."""

import http.client
import json
import os
import re
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from .clients import kubectl

ADDRESS_VARIABLES = {"aws": "AWS_ENDPOINT_URL", "google": "LAB_GOOGLE_URL", "vault": "VAULT_ADDR"}
RECORDED_SERVICES = (*ADDRESS_VARIABLES, "kubernetes", "postgres")


@dataclass(frozen=True)
class Write:
    time: float
    text: str


class Recorder(Protocol):
    def writes(self) -> list[Write]:
        """Every request so far that is not known to be a read."""


class StatementLog:
    """PostgreSQL's own record."""

    READS = re.compile(r"(SELECT|SHOW|BEGIN|COMMIT|ROLLBACK|SET|;|$)", re.IGNORECASE)

    def writes(self) -> list[Write]:
        log = Path(os.environ["LAB_POSTGRES_LOG"]).read_text()
        entries = re.findall(
            r"^(\S+ \S+) \S+ \[\d+\] LOG:  (?:statement|execute [^:]*):\s*(.*(?:\n\t.*)*)", log, re.MULTILINE
        )
        # The log cuts times to milliseconds, which could put a statement before the change that caused it.
        return [
            Write(datetime.fromisoformat(moment).timestamp() + 0.001, statement)
            for moment, statement in entries
            if not self.READS.match(statement)
        ]


class Proxy(ThreadingHTTPServer):
    """Listens on loopback, and passes every request to one server."""

    request_queue_size = 128

    def __init__(self, upstream: str, authority: str | None = None, token: str | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Forwarder)
        self.upstream, self.token = urlsplit(upstream).netloc, token
        self.tls = ssl.create_default_context(cafile=authority) if authority else None
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.recorded: list[Write] = []

    def writes(self) -> list[Write]:
        return self.recorded

    def connect(self) -> http.client.HTTPConnection:
        if self.tls:
            return http.client.HTTPSConnection(self.upstream, context=self.tls)
        return http.client.HTTPConnection(self.upstream)


class _Forwarder(BaseHTTPRequestHandler):
    server: Proxy
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    NOT_FORWARDED = ("connection", "content-length", "expect", "transfer-encoding")

    def forward(self) -> None:
        body = self._body()
        self._record(body.decode(errors="replace"))
        headers = {name: value for name, value in self.headers.items() if name.lower() not in self.NOT_FORWARDED}
        if self.server.token:
            headers["Authorization"] = f"Bearer {self.server.token}"
        connection = self.server.connect()
        connection.request(self.command, self.path, body, headers)
        response = connection.getresponse()
        data = response.read()
        connection.close()
        self.send_response_only(response.status)
        for name, value in response.getheaders():
            if name.lower() not in self.NOT_FORWARDED:
                self.send_header(name, value)
        length = response.getheader("Content-Length", "0") if self.command == "HEAD" else str(len(data))
        self.send_header("Content-Length", length)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_HEAD = do_LIST = do_PUT = do_PATCH = do_POST = do_DELETE = forward

    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def _body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length") or 0))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def _record(self, body: str) -> None:
        # Many AWS APIs, and Google's IAM, read with POST. S3 takes some arguments in headers.
        target = self.headers.get("X-Amz-Target", "")
        action = re.search(r"(?:^|&)Action=(\w+)", body)
        operation = action[1] if action else re.split(r"[.:]|/operation/", target or urlsplit(self.path).path)[-1]
        reads = self.command == "POST" and re.match(r"AdminGet|Describe|Get|List|getIamPolicy", operation)
        if self.command not in ("GET", "HEAD", "LIST") and not reads:
            arguments = [
                f"{name}={value}"
                for name, value in sorted(self.headers.items())
                if re.match(r"x-amz-(?!date|content-sha256|user-agent)", name, re.IGNORECASE)
            ]
            self.server.recorded.append(Write(time.time(), " ".join([self.command, self.path, *arguments, body])))


@contextmanager
def recording(service: str, scratch: Path) -> Iterator[tuple[Recorder, dict[str, str]]]:
    """Gives the recorder, and the environment in which a provider's requests reach it."""
    if service == "postgres":
        yield StatementLog(), dict(os.environ)
        return
    proxy, environment = _kubernetes_proxy(scratch) if service == "kubernetes" else _plain_proxy(service)
    with proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy, environment
        finally:
            proxy.shutdown()


def _plain_proxy(service: str) -> tuple[Proxy, dict[str, str]]:
    upstream = os.environ[ADDRESS_VARIABLES[service]]
    proxy = Proxy(upstream)
    return proxy, {name: value.replace(upstream, proxy.url) for name, value in os.environ.items()}


def _kubernetes_proxy(scratch: Path) -> tuple[Proxy, dict[str, str]]:
    """A client sends no token without TLS, so the proxy adds it."""
    settings = json.loads(kubectl("config", "view", "--raw", "--output=json"))
    cluster, user = settings["clusters"][0], settings["users"][0]
    proxy = Proxy(cluster["cluster"]["server"], cluster["cluster"]["certificate-authority"], user["user"]["token"])
    cluster["cluster"], user["user"] = {"server": proxy.url}, {}
    file = scratch / "kubeconfig"
    file.write_text(json.dumps(settings))
    return proxy, {**os.environ, "KUBECONFIG": str(file), "KUBE_CONFIG_PATH": str(file)}

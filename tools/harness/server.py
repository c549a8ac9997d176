"""A web server on loopback that serves what it is given and remembers each request."""

import hashlib
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self, override


@dataclass(frozen=True)
class Document:
    """An answer. With `etag` it carries a validator, and a repeated request gets 304."""

    body: bytes
    content_type: str = "application/rss+xml; charset=utf-8"
    status: int = HTTPStatus.OK
    etag: bool = False
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Request:
    """A request that was answered."""

    at: float
    path: str
    status: int


class FeedServer:
    """Listens on 127.0.0.1 and, as Feedwatch spaces its requests per host, on further addresses.

    Only Linux has the further addresses without set-up.
    """

    def __init__(self, hosts: int = 1) -> None:
        self.requests: list[Request] = []
        self._documents: dict[str, Document | Callable[[], Document]] = {}
        self._listeners = [_Listener(f"127.0.0.{host + 1}", self) for host in range(hosts)]

    def __enter__(self) -> Self:
        for listener in self._listeners:
            threading.Thread(target=listener.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for listener in self._listeners:
            listener.shutdown()
            listener.server_close()

    def serve(self, path: str, document: Document | Callable[[], Document], host: int = 0) -> str:
        """Answer `path` with a document, or one made at each request. Return its address."""
        self._documents[path] = document
        return self.url(path, host)

    def url(self, path: str, host: int = 0) -> str:
        """Return the address of `path`. Host numbers wrap around."""
        address, port = self._listeners[host % len(self._listeners)].socket.getsockname()
        return f"http://{address}:{port}{path}"

    def answer(self, path: str, validator: str | None) -> Document:
        """Return the answer to a request, and record it."""
        found = self._documents.get(path, Document(b"", "text/plain", HTTPStatus.NOT_FOUND))
        document = found() if callable(found) else found
        headers = dict(document.headers)
        body, status = document.body, document.status
        if document.etag:
            headers["ETag"] = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
            if validator == headers["ETag"]:
                body, status = b"", HTTPStatus.NOT_MODIFIED
        self.requests.append(Request(time.time(), path, status))
        return Document(body, document.content_type, status, headers=headers)


class _Listener(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, address: str, owner: FeedServer) -> None:
        super().__init__((address, 0), _Handler)
        self.owner = owner

    @override
    def handle_error(self, request: Any, client_address: Any) -> None:
        # A client that was killed or has seen enough hangs up, which is no fault of the server.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Listener

    def do_GET(self) -> None:
        document = self.server.owner.answer(self.path, self.headers["If-None-Match"])
        self.send_response(document.status)
        self.send_header("Content-Type", document.content_type)
        self.send_header("Content-Length", str(len(document.body)))
        for name, value in document.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(document.body)

    @override
    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: `FeedServer.requests` is the log."""

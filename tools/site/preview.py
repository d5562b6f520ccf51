"""Serves a built site to this machine alone."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from formats.errors import os_reason
from tools.cli.console import Failure


class _Handler(SimpleHTTPRequestHandler):
    # Browsers insist on these types, and the system's own table may have others.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed in mid-download
            super().handle()

    def do_GET(self) -> None:
        del self.headers["If-Modified-Since"]  # it counts whole seconds, and so can miss a rebuild
        super().do_GET()

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing: a line for each request would scroll the site's address out of sight."""


class _Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # Windows would share a port that is in use


def listen(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        raise Failure(f"cannot serve on port {port}: {os_reason(error)}; try another --port") from None

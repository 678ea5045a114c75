"""A local web server and a browser, for the browser tests and the benchmarks."""

import gzip
import mimetypes
import os
import shutil
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

PREFIX = "/some/sub-path/"


def chromium():
    names = [os.getenv("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    """Start a Chromium that can reach no other machine."""
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=chromium(), args=[rules, "--no-proxy-server"])


@contextmanager
def serve(folder, sent=None):
    """Serve a built site under a sub-path, gzipped and cached as on GitHub Pages. Yield its URL.

    The list `sent` gains the address and size of each response.
    """
    packed = cache(lambda content: gzip.compress(content, 6))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = unquote(urlsplit(self.path).path)
            path = folder / name.removeprefix(PREFIX)
            path = path / "index.html" if path.is_dir() else path
            if not name.startswith(PREFIX) or ".." in name or not path.is_file():
                return self.send_error(404)
            text = path.suffix in (".html", ".css", ".js", ".mjs", ".json", ".svg", ".wasm")
            body = packed(path.read_bytes()) if text else path.read_bytes()
            if sent is not None:
                sent.append((self.path.removeprefix(PREFIX), len(body)))
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=600")
            if text:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            with suppress(ConnectionError):  # the page was closed
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()

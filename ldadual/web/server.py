"""The workbench's server: Flask routes behind one guard, run by Waitress on loopback."""

import logging
import os
import secrets
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

import flask
import waitress
from flask import Response, request
from werkzeug.exceptions import HTTPException

from ldadual.corrections.notices import Contradiction
from ldadual.errors import UserError
from ldadual.runtime.progress import log
from ldadual.web.downloads import open_download
from ldadual.web.opened import encode, shown
from ldadual.web.page import workbench_page
from ldadual.web.wording import without_commands
from ldadual.web.workbench import VIEWS, Workbench

HOST = "127.0.0.1"
_THREADS = 8  # a browser opens six connections, so slow views leave room for a second tab
_LARGEST_REQUEST = 10_000_000  # bytes
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",  # the address holds the secret
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def serve(folder: Path, port: int, announce: Callable[[str], None]) -> None:
    """Serve the result in `folder` until interrupted. `announce` is given the address to open."""
    server, workbench, address = open_server(folder, port)
    workbench.prepares_updates = True
    try:
        announce(address)
        log.info("serving %s; Ctrl-C stops it, and every decision is saved as it is made", folder)
        server.run()
    finally:
        workbench.applying.stop()


def open_server(folder: Path, port: int) -> tuple[Any, Workbench, str]:
    """Start listening. Return the server, which is yet to be run, its workbench and its address."""
    workbench = Workbench(folder)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UserError(f"port {port}: {cause}; give another --port, or none") from error
    host = f"{HOST}:{listener.getsockname()[1]}".removesuffix(":80")
    secret = secrets.token_hex(16)
    logging.getLogger("waitress").setLevel(logging.ERROR)
    server = waitress.create_server(
        application(workbench, host, secret),
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=_LARGEST_REQUEST,
    )
    return server, workbench, f"http://{host}/{secret}/"


def application(workbench: Workbench, host: str, secret: str) -> flask.Flask:
    """Build the app. The secret is in every path, as a cookie would reach other local servers."""
    app = flask.Flask(__name__, static_folder=None)
    app.register_blueprint(_routes(workbench), url_prefix=f"/{secret}")

    @app.before_request
    def guard() -> None:
        origin = request.headers.get("Origin", f"http://{host}")
        if request.headers.get("Host") != host or origin != f"http://{host}":
            flask.abort(403, "Only the address that “ldadual serve” printed is served.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), secret.encode()):
            flask.abort(403, "Open the address that “ldadual serve” printed when it last started.")

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(Contradiction)
    def refused(error: Contradiction) -> tuple[Response, int]:
        return _json(workbench.refusal(error)), 400

    @app.errorhandler(Exception)
    def failed(error: Exception) -> Response:
        if isinstance(error, HTTPException):
            message, status = str(error.description), error.code
        elif isinstance(error, UserError):
            message, status = _sentence(without_commands(str(error))), 400
        elif isinstance(error, OSError):
            message, status = _sentence(f"{error.strerror or error}: {error.filename or ''}"), 500
        else:
            log.error("error: the workbench failed", exc_info=error)
            message, status = "The workbench failed; its terminal tells more.", 500
        return Response(shown(message), status, mimetype="text/plain")

    return app


def _routes(workbench: Workbench) -> flask.Blueprint:
    routes = flask.Blueprint("workbench", __name__)

    def with_state(**more: Any) -> Response:
        return _json(more | {"state": workbench.state()})

    @routes.get("/")
    def page() -> str:
        return workbench_page(shown(workbench.state()))

    @routes.get("/api/state")
    def state() -> Response:
        return with_state()

    @routes.get(f"/api/views/<any({','.join(VIEWS)}):name>")
    def view(name: str) -> Response:
        return _json(workbench.view(name, request.args))

    @routes.get("/download/<name>")
    def download(name: str) -> Response:
        file, summary = open_download(workbench.current()[1], name, request.args)
        response = flask.send_file(file, as_attachment=True, download_name=name)
        response.headers["X-Summary"] = summary
        return response

    @routes.post("/api/decide")
    def decide() -> Response:
        saved = workbench.decide(_text("result"), _rows(), _text("note"), _text("replaces"))
        return with_state(saved=saved)

    @routes.post("/api/withdraw")
    def withdraw() -> Response:
        return with_state(saved=workbench.withdraw(_text("result"), _text("ids").split()))

    @routes.post("/api/restore")
    def restore() -> Response:
        return with_state(saved=workbench.restore(_text("result"), _text("ids").split()))

    @routes.post("/api/mentions")  # not a GET, since the list may be too long for an address
    def mentions() -> Response:
        return _json(workbench.mentions(_text("result"), _text("mentions").split("\n")))

    @routes.post("/api/undo")
    def undo() -> Response:
        workbench.pending.drop(_text("id"))
        return with_state()

    @routes.post("/api/apply")
    def apply() -> Response:
        workbench.apply()
        return with_state()

    return routes


def _json(value: Any) -> Response:
    return Response(encode(shown(value)), mimetype="application/json")


def _field(name: str) -> Any:
    body = request.get_json()
    return body.get(name) if isinstance(body, dict) else None


def _text(name: str) -> str:
    if not isinstance(text := _field(name) or "", str):
        flask.abort(400, f"{name} must be text.")
    return text


def _rows() -> list[tuple[str, str, str]]:
    rows = _field("rows")
    if not isinstance(rows, list) or not all(
        isinstance(row, list) and [*map(type, row)] == [str] * 3 for row in rows
    ):
        flask.abort(400, "rows must be a list of [action, mention, other].")
    return [(action, mention, other) for action, mention, other in rows]


def _sentence(message: str) -> str:
    """Turn a message of the command line into a sentence. A key at its start keeps its case."""
    first = message.partition(" ")[0]
    opening = (
        first.capitalize() if first.isalpha() and first.islower() and len(first) < 11 else first
    )
    return f"{opening}{message[len(first) :].rstrip('.: ')}."

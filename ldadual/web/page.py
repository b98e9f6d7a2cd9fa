"""The report and the workbench as pages. Each holds its style and scripts, and loads no file."""

import base64
import hashlib
from importlib.resources import files
from string import Template

from ldadual.files.artifacts import StrPath, whole_file
from ldadual.runtime.progress import log
from ldadual.store.result import StoredResult
from ldadual.web.contents import contents
from ldadual.web.opened import Data, Opened, encode

# The files of assets/, by folder. A page's scripts are joined in this order, and share one scope.
_ASSETS = {
    "style": "base.css frame.css parts.css views.css",
    "shared": "elements.js words.js router.js frame.js keys.js tables.js charts.js persons.js "
    "records.js summary.js authors.js lists.js search.js person.js review.js",
    "report": "source.js search.js answers.js start.js",
    "workbench": "source.js state.js dialogs.js editing.js corrections.js applying.js compare.js "
    "records.js downloads.js start.js",
}


def write_page(result: StoredResult, path: StrPath) -> None:
    """Write the report."""
    page = report_page(Opened(result))
    with whole_file(path) as file:
        size = file.write(page.encode())
    log.info("wrote %s (%.1f MB)", path, size / 1e6)


def report_page(opened: Opened) -> str:
    return _page("report", contents(opened), may_ask="'none'")


def workbench_page(state: Data) -> str:
    return _page("workbench", state, may_ask="'self'")


def _page(kind: str, data: Data, may_ask: str) -> str:
    style, script = _joined("style"), "\n".join(['"use strict";', _joined("shared"), _joined(kind)])
    policy = (
        f"default-src 'none'; script-src '{_policy_hash(script)}'; img-src data:; "
        f"style-src '{_policy_hash(style)}'; connect-src {may_ask}; form-action 'none'"
    )
    template = Template(_asset("page.html"))
    return template.substitute(policy=policy, style=style, script=script, data=encode(data))


def _joined(folder: str) -> str:
    return "\n".join(_asset(f"{folder}/{name}") for name in _ASSETS[folder].split())


def _asset(name: str) -> str:
    return files("ldadual.web").joinpath(f"assets/{name}").read_text("utf-8")


def _policy_hash(text: str) -> str:
    """How the page's content security policy names the one script and style that may run."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"

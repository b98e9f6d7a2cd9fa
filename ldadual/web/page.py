"""The report and the workbench as pages. Each holds its style and scripts, and loads no file."""

import base64
import hashlib
import posixpath
import re
from graphlib import TopologicalSorter
from importlib.resources import files
from string import Template

from ldadual.files.artifacts import StrPath, whole_file
from ldadual.runtime.progress import log
from ldadual.store.result import StoredResult
from ldadual.web.contents import contents
from ldadual.web.opened import Data, Opened, encode

_STYLES = ("base.css", "frame.css", "parts.css", "views.css")
_IMPORT = re.compile(r'^import (?:(\{[\w\s,]+\}) from )?"([\w./]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|function|async function) (\w+))", re.MULTILINE)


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
    style = "\n".join(_asset(f"style/{name}") for name in _STYLES)
    script = bundle(f"{kind}/start.js")
    policy = (
        f"default-src 'none'; script-src '{_policy_hash(script)}'; img-src data:; "
        f"style-src '{_policy_hash(style)}'; connect-src {may_ask}; form-action 'none'"
    )
    template = Template(_asset("page.html"))
    return template.substitute(policy=policy, style=style, script=script, data=encode(data))


def bundle(entry: str) -> str:
    """Join a JavaScript module and all that it imports into one script.

    A page that is opened from a file can import nothing. Each module becomes a function with a
    scope of its own. Modules may import only by name, may export only constants and functions, and
    may not import each other in a circle.
    """
    functions: dict[str, str] = {}
    order: TopologicalSorter[str] = TopologicalSorter()

    def add(path: str) -> None:
        def link(statement: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(path, "..", statement[2]))
            order.add(path, other)
            if other not in functions:
                add(other)
            exported = {name for _, name in _EXPORT.findall(_asset(other))}
            assert exported >= set(re.findall(r"\w+", statement[1] or "")), (path, other)
            return f'const {statement[1]} = modules["{other}"];' if statement[1] else ""

        functions[path] = ""  # so that a circle ends, for the sorter to refuse
        code = _IMPORT.sub(link, _asset(path))
        exports = ", ".join(name for _, name in _EXPORT.findall(code))
        code = _EXPORT.sub(r"\1", code)
        functions[path] = f'modules["{path}"] = (() => {{\n{code}return {{ {exports} }};\n}})();\n'

    add(entry)
    ordered = (functions[path] for path in order.static_order())
    return "".join(['"use strict";\nconst modules = {};\n', *ordered])


def _asset(name: str) -> str:
    return files("ldadual.web").joinpath(f"assets/{name}").read_text("utf-8")


def _policy_hash(text: str) -> str:
    """Hash a script or style, as the page's content security policy needs to allow it."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"

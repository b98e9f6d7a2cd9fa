"""Imported by the server that forks every victim of `faults`, so that none has to load anything."""

import gc
import json
import tempfile
from pathlib import Path

from click.testing import CliRunner

from ldadual.cli import cli
from tests.pipeline.folders import QUICK
from tests.pipeline.job import TEAMS

with tempfile.TemporaryDirectory() as folder:
    records = Path(folder, "records.jsonl")
    lines = (
        json.dumps({"key": f"r{number}", "authors": [{"name": name} for name in team]})
        for number, team in enumerate(TEAMS)
    )
    records.write_text("\n".join(lines))
    ended = CliRunner().invoke(cli, ["run", str(records), "--out", f"{folder}/out", *QUICK])
    assert ended.exit_code == 0, ended.output
gc.freeze()  # or each victim's collector would touch, and so copy, all of the server's memory

"""Where things are in the folder that `run` and `update` write to.

    DIR/mentions.csv -> current/mentions.csv      and so on for each file of a result
    DIR/current      -> .ldadual/result-8
    DIR/previous     -> .ldadual/result-7
    DIR/.ldadual/result-9.unfinished              marks result-9 as never published
    DIR/.ldadual/result-9.withdrawn               marks it as rolled back
    DIR/.ldadual/decisions.jsonl                  the log of corrections and withdrawals
    DIR/.ldadual/lock

Without symbolic links, `current` and `previous` are text files that hold their targets, and the
tables in DIR are copies.
"""

from pathlib import Path

from ldadual.files.links import CURRENT, STORE, follow

TABLES = tuple(
    f"{name}.csv"
    for name in "mentions persons records retired duplicates affiliations institutions".split()
)
UNFINISHED, WITHDRAWN = ".unfinished", ".withdrawn"


def stored_results(folder: Path) -> list[Path]:
    """Every result in the store, published or not, oldest first."""
    endings = (path.name.removeprefix("result-") for path in (folder / STORE).glob("result-*"))
    numbers = sorted(map(int, filter(str.isdecimal, endings)))
    return [folder.resolve() / STORE / f"result-{number}" for number in numbers]


def published_results(folder: Path) -> list[Path]:
    """The results in the store that were published and not rolled back, oldest first."""
    return [
        result
        for result in stored_results(folder)
        if not any(result.with_suffix(mark).exists() for mark in (UNFINISHED, WITHDRAWN))
    ]


def linked_result(folder: Path, name: str) -> Path | None:
    """The result that `current` or `previous` leads to."""
    target = follow(folder / name)
    return target.resolve() if target.is_dir() else None


def current_result(folder: Path) -> Path | None:
    """Find the current result. If a copy lost that link, take the newest published one."""
    return linked_result(folder, CURRENT) or next(reversed(published_results(folder)), None)

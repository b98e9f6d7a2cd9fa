"""Bibliography files in, a corpus out. Each format has a module that yields `record.Record`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ldadual.readers.ingesting import ingest, input_files

__all__ = ["ingest", "input_files"]


def __getattr__(name: str) -> Any:
    """Import NumPy only when it is needed, as `--help` imports `options` from this package."""
    if name not in __all__:
        raise AttributeError(name)
    from ldadual.readers import ingesting

    return getattr(ingesting, name)

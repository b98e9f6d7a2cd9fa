"""Artifacts: the .npz files that stages pass on. They are written whole, mapped and checked.

Each holds a stamp, which is JSON that names its kind, format, parameters, inputs and digest.
"""

import dataclasses
import errno
import hashlib
import json
import math
import mmap
import os
import re
import struct
import sys
import types
import typing
import uuid
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Any, BinaryIO, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_128

from ldadual.columns.checks import Damaged, expect
from ldadual.errors import UserError
from ldadual.files.links import CURRENT, link_target, locate_file, rename_over
from ldadual.files.permissions import create
from ldadual.version import VERSION

StrPath = str | os.PathLike[str]
Arrays = dict[str, NDArray[Any]]
# A migration converts the arrays and parameters of one format to the next format, in place.
Migration = Callable[[Arrays, dict[str, Any]], None]

_ALIGNMENT = 64
_ZIP_HEADER = struct.Struct("<26xHH")  # ends with the lengths of the name and of the extra field
_ZIP64_EXTRA = 20
_PADDING_FIELD = 0xD935
_ARRAY_MAGIC = b"\x93NUMPY\x01\x00"
_ARRAY_HEADER = re.compile(
    r"\{'descr': '([<>|][biuf]\d+)', 'fortran_order': False, 'shape': \(([\d, ]*)\), \} *\n"
)
# What zipfile, json, NumPy and our own checks raise when the bytes are not what they should be.
_BAD_BYTES = (
    zipfile.BadZipFile,
    struct.error,
    NotImplementedError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    RecursionError,
)


@contextmanager
def whole_file(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file that appears at `path`, by rename, only once it is complete and on disk.

    Its permissions are no wider than those of the file that it replaces, or of the files that it is
    derived from (see `permissions`).
    """
    target = Path(path)
    if link_target(target) == f"{CURRENT}/{target.name}":
        raise UserError(f"{target} belongs to a result of `ldadual run`; write somewhere else")
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise UserError(f"{target}: cannot write: a pipe or device; name a file")
    partial = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with create(partial, target) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        rename_over(partial, target)
    except OSError as error:
        raise cannot_write(target, error) from error
    finally:
        if partial.exists():
            partial.unlink()


def cannot_write(path: Path, error: OSError) -> UserError:
    """Word a failure to write. Windows will not replace a file that is open in Excel, so say so."""
    cause = str(error.strerror or error)
    if isinstance(error, PermissionError) and path.is_file():
        cause += "; if it is open in another program, such as Excel, close it and try again"
    return UserError(f"{path}: cannot write: {cause}")


def check_stamp(stamp: object, kind: str, version: int, path: StrPath) -> dict[str, Any]:
    """Refuse a stamp that is not ours, is of another kind, or is newer than this release reads."""
    if not isinstance(stamp, dict) or not isinstance(stamp.get("kind"), str):
        raise UserError(f"{path}: not an ldadual file; expected a {kind} file")
    if stamp["kind"] != kind:
        raise UserError(f"{path}: this is a {stamp['kind']} file; expected a {kind} file")
    found = stamp.get("format")
    if isinstance(found, int) and found > version:
        raise UserError(
            f"{path}: format {found} is newer than the {version} that ldadual {VERSION} reads; "
            "upgrade ldadual"
        )
    if found not in range(1, version + 1) or not all(
        isinstance(stamp.get(part), dict) for part in ("parameters", "inputs")
    ):
        raise UserError(f"{path}: damaged {kind} file (bad stamp); make it again")
    return stamp


@dataclasses.dataclass(kw_only=True, eq=False)
class Artifact:
    """A dataclass of arrays, and of dataclasses and dicts of them, stored as one .npz file.

    `parameters` says how it was made; `inputs` maps the kind of each artifact that it was made
    from to that one's digest. Treat an artifact as immutable: its digest is computed once.

    An attribute that has a default may be absent from a file. For any other change, raise `FORMAT`
    and add to `MIGRATIONS` a function under the older number. A migrated artifact keeps the digest
    that it was stored with, so that what was made from it still belongs to it.
    """

    KIND: ClassVar[str]
    FORMAT: ClassVar[int] = 1
    MIGRATIONS: ClassVar[dict[int, Migration]] = {}
    # True if no other artifact is made from this one. Its digest can then skip the arrays.
    FINAL: ClassVar[bool] = False

    parameters: dict[str, Any] = dataclasses.field(default_factory=dict)
    inputs: dict[str, str] = dataclasses.field(default_factory=dict)

    def check(self) -> None:
        """Raise `Damaged` unless the arrays agree with each other."""

    def omits(self, name: str) -> bool:
        """Tell whether an attribute is empty, and so is left out of the file and of the digest."""
        return getattr(self, name) is None

    @cached_property
    def digest(self) -> str:
        """The hash by which other artifacts name this one as their input. A migration keeps it."""
        arrays = {} if self.FINAL else dict(_flatten(self))
        return _hash([self.KIND, self.parameters, self.inputs], arrays)

    @property
    def size(self) -> int:
        """The bytes of its arrays."""
        return sum(array.nbytes for _, array in _flatten(self))

    def require_made_from(self, *sources: "Artifact") -> None:
        """Refuse to be used with artifacts other than those that this one was made from."""
        for source in sources:
            if self.inputs.get(source.KIND) != source.digest:
                raise UserError(
                    f"the {self.KIND} file was not made from this {source.KIND} file; "
                    "run its stage again"
                )

    def save(self, path: StrPath) -> None:
        """Write the file. Equal artifacts give equal bytes."""
        stamp = {
            "kind": self.KIND,
            "format": self.FORMAT,
            "producer": f"ldadual {VERSION}",
            "parameters": self.parameters,
            "inputs": self.inputs,
            "digest": self.digest,
        }
        stamp["xxh3"] = _checksum(stamp, dict(_flatten(self)))
        encoded = np.frombuffer(json.dumps(stamp, sort_keys=True).encode(), np.uint8)
        with whole_file(path) as file, zipfile.ZipFile(file, "w") as archive:
            for name, array in [("stamp", encoded), *_flatten(self)]:
                # `np.savez` would not align the arrays, and only aligned ones can be mapped.
                member = zipfile.ZipInfo(f"{name}.npy")
                used = file.tell() + _ZIP_HEADER.size + len(member.filename) + _ZIP64_EXTRA + 4
                padding = -used % _ALIGNMENT
                member.extra = struct.pack("<HH", _PADDING_FIELD, padding) + bytes(padding)
                with archive.open(member, "w", force_zip64=True) as stream:
                    whole = np.ascontiguousarray(array)  # `write_array` would copy it, too
                    header = np.lib.format.header_data_from_array_1_0(whole)
                    np.lib.format.write_array_header_1_0(stream, header)
                    stream.write(whole.reshape(-1).view(np.uint8).data)

    @classmethod
    def load(cls, path: StrPath, *, verify: bool = True, mapped: bool = True) -> Self:
        """Map the file, read-only, and check it.

        `verify=False` skips the checksum, which reads every byte. Indices are checked either way.
        `mapped=False` reads the file into memory. Use it for a file that you will then replace,
        which Windows refuses while it is mapped.
        """
        with reading(path, cls.KIND):
            arrays = _map_arrays(path, mapped)
            stamp = _stamp_of(arrays, cls.KIND, cls.FORMAT, path)
            expect(not verify or _is_intact(stamp, arrays), "checksum")
            for version in range(stamp["format"], cls.FORMAT):
                if version in cls.MIGRATIONS:
                    cls.MIGRATIONS[version](arrays, stamp["parameters"])
            artifact = _assemble(cls, arrays, "")
            expect(not arrays, ", ".join(arrays))
            artifact.parameters, artifact.inputs = stamp["parameters"], stamp["inputs"]
            artifact.check()
            artifact.digest = stamp["digest"]
        return typing.cast(Self, artifact)

    @classmethod
    def read_stamp(cls, path: StrPath) -> dict[str, Any]:
        """Read only the stamp: kind, format, producer, parameters, inputs and digest."""
        return read_stamp(path, cls.KIND, cls.FORMAT)


def read_stamp(path: StrPath, kind: str, version: int = sys.maxsize) -> dict[str, Any]:
    """Read the stamp of a file of the given kind. By default, any format is accepted."""
    with reading(path, kind):
        return _stamp_of(_map_arrays(path), kind, version, path)


def checked_digest(path: StrPath, *, verify: bool) -> str:
    """Read the digest of an artifact of any kind. With `verify`, also test its checksum."""
    with reading(path, "result"):
        arrays = _map_arrays(path)
        stamp = json.loads(arrays.pop("stamp").tobytes())
        expect(not verify or _is_intact(stamp, arrays), "checksum")
        return str(stamp["digest"])


def digests(*sources: Artifact | None) -> dict[str, str]:
    """Build the `inputs` of an artifact that is made from `sources`."""
    return {source.KIND: source.digest for source in sources if source is not None}


@contextmanager
def reading(path: StrPath, kind: str) -> Iterator[None]:
    """Turn a failure to read an artifact into one line that names the file.

    The file is called damaged only for errors that bad bytes cause. An error of the system is
    reported as such, and any other passes through.
    """
    damaged = f"{path}: not a {kind} file, or a damaged one; make it again"
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:  # a broken ZIP directory points before the file's start
            raise UserError(damaged) from error
        raise UserError(f"{path}: cannot read: {error.strerror or error}") from error
    except Damaged as error:
        raise UserError(f"{path}: damaged {kind} file ({error}); make it again") from error
    except _BAD_BYTES as error:
        raise UserError(damaged) from error


def cause_of(error: UserError) -> str:
    """Strip "make it again" from a message of `reading`, for files that no user can make again."""
    return str(error).removesuffix("; make it again")


def _stamp_of(arrays: Arrays, kind: str, version: int, path: StrPath) -> dict[str, Any]:
    stamp = json.loads(arrays.pop("stamp").tobytes()) if "stamp" in arrays else None
    return check_stamp(stamp, kind, version, path)


def _checksum(stamp: dict[str, Any], arrays: Arrays) -> str:
    """Hash the content to detect damage. The digest cannot do that, as a migration keeps it."""
    head = [stamp[part] for part in ("kind", "parameters", "inputs", "digest")]
    return _hash(head, arrays)


def _is_intact(stamp: dict[str, Any], arrays: Arrays) -> bool:
    if "xxh3" in stamp:
        return bool(_checksum(stamp, arrays) == stamp["xxh3"])
    # Older files have no such checksum. Their digest is the SHA-256 of their content, unless they
    # were migrated: then `checksum` hashes the content together with the digest that they kept.
    content = _hash([stamp["kind"], stamp["parameters"], stamp["inputs"]], arrays, hashlib.sha256)
    if "checksum" in stamp:
        content = _hash([content, stamp["digest"]], {}, hashlib.sha256)
    return bool(content == stamp.get("checksum", stamp["digest"]))


def _hash(head: object, arrays: Arrays, algorithm: Callable[..., Any] = xxh3_128) -> str:
    content = algorithm(json.dumps(head, sort_keys=True).encode())
    for name, array in arrays.items():
        content.update(f"{name} {array.dtype.str} {array.shape}".encode())
        content.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return str(content.hexdigest())


def _map_arrays(path: StrPath, mapped: bool = True) -> Arrays:
    arrays = {}
    with open(locate_file(path), "rb") as file, zipfile.ZipFile(file) as archive:
        file.seek(0)
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if mapped else file.read()
        for member in archive.infolist():
            expect(member.compress_type == zipfile.ZIP_STORED, "storage: it is compressed")
            lengths = _ZIP_HEADER.unpack_from(content, member.header_offset)
            file.seek(member.header_offset + _ZIP_HEADER.size + sum(lengths))
            dtype, shape = _read_array_header(file)
            array = np.frombuffer(content, dtype, math.prod(shape), file.tell()).reshape(shape)
            arrays[member.filename.removesuffix(".npy")] = np.require(array, requirements="A")
    return arrays


def _read_array_header(file: BinaryIO) -> tuple[np.dtype[Any], list[int]]:
    """Read the type and shape from a .npy header.

    NumPy's own reader uses `ast.literal_eval`, which on Python 3.11 can fail with a SystemError
    when two threads call it at once.
    """
    magic, length = struct.unpack("<8sH", file.read(10))
    header = _ARRAY_HEADER.fullmatch(file.read(length).decode("latin-1"))
    if magic != _ARRAY_MAGIC or not header:
        raise ValueError("not the header of an array of numbers")
    return np.dtype(header[1]), [int(size) for size in re.findall(r"\d+", header[2])]


def _attributes(kind: Any) -> dict[str, bool]:
    """List the attributes of a dataclass or named tuple, each with whether a file must hold it."""
    if issubclass(kind, tuple):
        return {name: name not in kind._field_defaults for name in kind._fields}
    return {
        f.name: f.default is f.default_factory is dataclasses.MISSING
        for f in dataclasses.fields(kind)
        if f.name not in ("parameters", "inputs")
    }


def _flatten(value: Any, prefix: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
    for name in value if isinstance(value, dict) else _attributes(type(value)):
        part = value[name] if isinstance(value, dict) else getattr(value, name)
        if value.omits(name) if isinstance(value, Artifact) else part is None:
            continue
        if isinstance(part, np.ndarray):
            yield prefix + name, part
        else:
            yield from _flatten(part, f"{prefix}{name}.")


@cache
def _hints(kind: type) -> dict[str, Any]:
    return typing.get_type_hints(kind, include_extras=True)


def _assemble(kind: type, arrays: Arrays, prefix: str) -> Any:
    """Build a dataclass from the arrays whose names start with `prefix`, and remove those."""
    hints = _hints(kind)
    parts: dict[str, Any] = {}
    for attribute, required in _attributes(kind).items():
        path, hint, dimensions = prefix + attribute, hints[attribute], 1
        if not required and not any(f"{name}.".startswith(f"{path}.") for name in arrays):
            continue
        if typing.get_origin(hint) in (typing.Union, types.UnionType):  # `| None`
            hint = typing.get_args(hint)[0]
        if typing.get_origin(hint) is dict:
            within = [name[len(path) + 1 :] for name in arrays if name.startswith(f"{path}.")]
            keys, item = dict.fromkeys(name.split(".")[0] for name in within), hint.__args__[1]
            parts[attribute] = {key: _assemble(item, arrays, f"{path}.{key}.") for key in keys}
            continue
        if isinstance(hint, type) and (dataclasses.is_dataclass(hint) or issubclass(hint, tuple)):
            parts[attribute] = _assemble(hint, arrays, f"{path}.")
            continue
        if typing.get_origin(hint) is typing.Annotated:
            hint, dimensions = typing.get_args(hint)
        array = arrays.pop(path, None)
        fits = array is not None and array.dtype == scalar_type(hint) and array.ndim == dimensions
        expect(fits, path)
        parts[attribute] = array
    return kind(**parts)


def scalar_type(hint: Any) -> Any:
    """Return the scalar type of an array annotation: `np.int32` for `Int32`, and so on."""
    dtype = typing.get_args(hint)[-1]
    return (typing.get_args(dtype) or [dtype])[0]

"""Reading and writing users' files."""

import codecs
import os
import secrets
from pathlib import Path

from greenrow._base.errors import InputError, LimitError

PathLike = str | os.PathLike[str]

MAX_FILE_BYTES = 64 << 20

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: PathLike, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's content, refused past `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    if len(data) > limit:
        raise LimitError(f"{path} is larger than the limit of {limit >> 20} MB.")
    return data


def decode_text(data: bytes, source: str, encoding: str | None = None) -> str:
    """Text in the given encoding, else by its byte order mark, else UTF-8."""
    marked = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding or marked)
    except LookupError:
        raise InputError(f"Unknown encoding {encoding!r}. Try utf-8, utf-16 or latin-1.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{source}, line {line}: not valid {encoding or marked} text. "
            "Name the file's encoding, for example --encoding latin-1."
        ) from None
    return text.removeprefix("\ufeff")


def read_text(path: PathLike, encoding: str | None = None) -> str:
    return decode_text(read_bytes(path), str(path), encoding)


def check_writable(path: PathLike) -> None:
    """Refuse a destination before long work is spent on filling it."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {target.parent} does not exist.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: permission denied.")


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Replace a file in one step, so that a crash leaves the old content or the new."""
    check_writable(path)
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A pipe or device must not be replaced by a file.
            return
        target = Path(path).resolve()
        draft = target.with_name(f".greenrow-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None

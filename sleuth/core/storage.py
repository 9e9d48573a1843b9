"""Game files on disk: read as people save them, written so that nothing is lost."""

import codecs
import errno
import hashlib
import os
import secrets
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from sleuth.core import limits
from sleuth.core.errors import FileError, located
from sleuth.core.language import _

AnyPath = str | PathLike[str]

_LOCK_WAIT_SECONDS = 60
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def too_large() -> FileError:
    return FileError(_("This is too large for a game: the limit is 1 MB a file."))


def _reason(error: OSError | ValueError) -> str:
    code = getattr(error, "errno", None)
    if code == errno.ENOENT:
        return _("there is no such file or folder")
    if code in (errno.EACCES, errno.EPERM, errno.EROFS):
        return _("permission is denied")
    if code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _("the disk is full")
    return str(getattr(error, "strerror", None) or error)


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a byte order mark, UTF-16 shows as a zero in every other byte.
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if data[offset::2].count(0) > len(data) // 4:
            return (encoding,)
    return "utf-8", "cp1252"


def decode(data: bytes) -> str:
    for encoding in _encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.removeprefix(codecs.BOM_UTF8).decode(encoding)
            if "\0" not in text:
                return text
    raise FileError(_("This is a binary file, not a game. A game is saved as plain text."))


def read(path: AnyPath) -> str:
    with located(path=path):
        try:
            if Path(path).is_dir():
                raise FileError(_("This is a folder. Name a game file in it."))
            with Path(path).open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except FileError:
            raise
        except (OSError, ValueError) as error:
            raise FileError(_("Can't be read: {reason}. Check the name.", reason=_reason(error))) from error
        if len(data) > limits.FILE_BYTES:
            raise too_large()
        return decode(data)


def exists(path: AnyPath) -> bool:
    """Unlike `Path.exists`, false and no error for a name that the system refuses."""
    return os.path.exists(path)  # noqa: PTH110


def must_be_new(path: AnyPath) -> None:
    if exists(path):
        with located(path=path):
            raise FileError(_("This file exists already. Choose a new name."))


def real(path: AnyPath) -> Path:
    """The file behind any symbolic links."""
    try:
        return Path(os.path.realpath(path))
    except ValueError as error:
        raise FileError(_("This can't be a file's name. Choose another.")) from error


def write(path: AnyPath, text: str) -> None:
    """Replace the file in one step: whenever the program dies, it holds the old text or the new."""
    with located(path=path):
        target = real(path)
        draft = target.parent / f".sleuth-{secrets.token_hex(6)}.tmp"
        try:
            old = target.stat() if target.exists() else None
            if old and not stat.S_ISREG(old.st_mode):
                raise FileError(_("Not saved: this is a folder or a device. Name a file."))
            # Renaming would succeed over a read-only file, which its owner does not want changed.
            if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
                raise PermissionError(errno.EACCES, "")
            with draft.open("xb") as file:
                if old:
                    _inherit(draft, old)
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            raise FileError(_("Not saved: {reason}. The file is as it was.", reason=_reason(error))) from error
        finally:
            with suppress(OSError):
                draft.unlink()
        _sync(target.parent)


def _inherit(draft: Path, old: os.stat_result) -> None:
    # Some systems have no owners, and some drives no permissions.
    if chown := getattr(os, "chown", None):
        with suppress(OSError):
            chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _sync(folder: Path) -> None:
    """Make a rename survive a power cut, on systems that can open a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def locked(path: AnyPath) -> Iterator[None]:
    """Keep other sleuth programs from changing the file. The holder may take the lock again."""
    # Imported here, since reading a game never needs them.
    import filelock
    import platformdirs

    # Locks live apart from the games, so that they leave nothing in the player's folders.
    name = hashlib.sha256(os.fsencode(os.path.normcase(real(path)))).hexdigest()[:24] + ".lock"
    problem = ""
    for folder in (platformdirs.user_cache_path("sleuth"), Path(tempfile.gettempdir(), "sleuth")):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            held = filelock.FileLock(folder / name, is_singleton=True).acquire(_LOCK_WAIT_SECONDS)
        except filelock.Timeout:
            problem = _("another sleuth is busy with it")
            break
        except OSError as error:
            problem = _reason(error)
            continue
        with held:
            yield
        return
    with located(path=path):
        raise FileError(_("Not saved: {reason}. The file is as it was.", reason=problem))

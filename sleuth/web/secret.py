"""The secret in the page's address. It is kept in the data folder, so that a link outlives the server."""

import hashlib
import hmac
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from sleuth.core import storage
from sleuth.core.errors import FileError, warn
from sleuth.core.language import _
from sleuth.play import shelf

_BYTES = 24
_WELL_FORMED = re.compile(r"[A-Za-z0-9_-]{32,}")


@dataclass(frozen=True)
class Secret:
    """`key` goes in the address, once. From then on the browser shows the `cookie`."""

    key: str = field(repr=False)

    @classmethod
    def recalled(cls, *, renew: bool = False) -> Self:
        """The secret of earlier links, unless there is none or it is to be renewed."""
        path = shelf.folder() / "phone" / "secret"
        with suppress(FileError):
            if not renew and _WELL_FORMED.fullmatch(key := storage.read(path).strip()):
                return cls(key)
        key = secrets.token_urlsafe(_BYTES)
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            path.touch(mode=0o600)
            storage.write(path, key + "\n")
        except (OSError, FileError):
            warn(_("{path} can't be written, so this link works only until sleuth stops.", path=path))
        return cls(key)

    @property
    def cookie(self) -> str:
        """What the key is traded for. The key can't be worked out from it."""
        return hmac.new(self.key.encode(), b"cookie", hashlib.sha256).hexdigest()

    def is_key(self, text: str) -> bool:
        """Whether the text is the key."""
        return _same(text, self.key)

    def is_cookie(self, text: str) -> bool:
        """Whether the text is the cookie."""
        return _same(text, self.cookie)


def _same(given: str, wanted: str) -> bool:
    """It takes as long wherever they differ."""
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())

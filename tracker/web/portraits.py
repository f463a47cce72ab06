"""Which files may be shown as portraits, and the addresses that stand for them."""

import hmac
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from tracker.web.limits import MAX_PORTRAIT_BYTES

_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"RIFF....WEBP",
}
_KEY = secrets.token_bytes(16)


class Portrait(NamedTuple):
    path: Path
    media_type: str
    #: Its part of a URL. It changes with the file, and tells nothing of the file's name.
    token: str


def find_portrait(content: Path, written: str, fighter: str) -> Portrait:
    """`written` is a path under `content`. Raises ValueError, with why it is not shown."""
    try:
        path = (content / written.replace("\\", "/")).resolve()
        if not path.is_relative_to(content.resolve()):
            raise ValueError("it is outside content/")
        if not path.is_file():
            raise ValueError("there is no such file under content/")
        found = path.stat()
        with path.open("rb") as file:
            start = file.read(12)
    except (OSError, RuntimeError):  # the second is a loop of links
        raise ValueError("it cannot be read") from None
    if found.st_size > MAX_PORTRAIT_BYTES:
        raise ValueError(f"it is over the limit of {MAX_PORTRAIT_BYTES >> 20} MB")
    for media_type, signature in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            named = repr((fighter, path, found.st_mtime_ns)).encode()
            return Portrait(path, media_type, hmac.new(_KEY, named, "sha256").hexdigest()[:24])
    raise ValueError("it is no PNG, JPEG or WebP")

"""The page's scripts, styles and icons, at an address that changes whenever one of them does."""

import hashlib
from pathlib import Path

STATIC = Path(__file__).with_name("static")
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FILES = {
    path.relative_to(STATIC).as_posix(): path.read_bytes()
    for path in sorted(STATIC.rglob("*"))
    if path.suffix in MEDIA_TYPES
}
ADDRESS = f"/page/{hashlib.sha256(repr(FILES).encode()).hexdigest()[:12]}"

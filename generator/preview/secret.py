"""The secret without which nothing can be edited. It is kept for the user, outside every project."""

import os
import re
import secrets
import stat
import sys
import webbrowser
from contextlib import suppress
from html import escape
from pathlib import Path
from threading import Thread

from typer import get_app_dir

from generator.common.errors import UserError
from generator.common.safe_writing import changing

_ONLY_THE_USER = 0o600


def users_secret() -> str:
    """Return the user's secret. One that others could have read is replaced; one that cannot be kept lasts this run."""
    path = _own_file("preview-secret")
    with suppress(OSError, ValueError):
        is_private = os.name == "nt" or not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
        if is_private and re.fullmatch("[0-9a-f]{48}", kept := path.read_text("ascii")):
            return kept
    secret = secrets.token_hex(24)
    with suppress(UserError):
        _write_privately(path, secret)
    return secret


def open_browser(address: str) -> None:
    """Open the address by way of a private file, since other users can read a command's arguments."""
    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if has_screen:  # Without one, a browser for the terminal would take it over.
        path = _own_file("open-preview.html")
        with suppress(UserError):
            _write_privately(path, f'<!DOCTYPE html><meta http-equiv="refresh" content="0; url={escape(address)}">')
            Thread(target=webbrowser.open, args=(path.as_uri(),), daemon=True).start()


def _own_file(name: str) -> Path:
    return Path(get_app_dir("saddlestitch"), name).absolute()


def _write_privately(path: Path, text: str) -> None:
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with changing() as changes:
        changes.write(path, text.encode(), _ONLY_THE_USER)

"""Importing WeasyPrint, and finding the system's libraries that it needs."""

import ctypes.util
import importlib
import io
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from generator.common.errors import UserError, refuse

# A new version of any of these may change a page.
PYTHON_LIBRARIES = ("weasyprint", "pydyf", "tinycss2", "tinyhtml5", "cssselect2", "pyphen", "fontTools", "PIL")
_PANGO_CURES = {
    "darwin": "brew install weasyprint",
    "win32": "install MSYS2, then in its UCRT64 shell: pacman -S mingw-w64-ucrt-x86_64-pango",
}
_HOMEBREW_PREFIXES = ("/opt/homebrew", "/usr/local")


def import_weasyprint() -> Any:
    """Import WeasyPrint and return it, or raise UserError if Pango does not load."""
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # Otherwise fontTools stamps the time into each font.
    find_library = ctypes.util.find_library
    if sys.platform == "linux":
        # WeasyPrint tries other systems' library names first, and each miss runs ldconfig, gcc and ld.
        # The Linux names need no search.
        ctypes.util.find_library = lambda name: None
    elif sys.platform == "darwin":
        # On Apple Silicon only Homebrew's own Python looks there, and macOS hides DYLD_ variables from make's children.
        ctypes.util.find_library = lambda name: _in_homebrew(name) or find_library(name)
    try:
        with redirect_stdout(io.StringIO()):  # Its own advice is only a pair of web addresses.
            weasyprint = importlib.import_module("weasyprint")
    except OSError as error:
        raise _without_pango() from error
    finally:
        ctypes.util.find_library = find_library
    return weasyprint


def weasy_module(name: str) -> Any:
    """Return one of WeasyPrint's private modules. Call `import_weasyprint` first."""
    return importlib.import_module(f"weasyprint.{name}")


def _in_homebrew(file_name: str) -> str | None:
    """Return the library's path, if Homebrew has it.

    WeasyPrint asks for whole file names last, so a Pango that this Python finds by itself comes first.
    """
    for prefix in filter(None, (os.environ.get("HOMEBREW_PREFIX"), *_HOMEBREW_PREFIXES)):
        path = Path(prefix, "lib", file_name)
        if path.is_file():
            return str(path)
    return None


def type_libraries() -> list[tuple[str, str]]:
    """Return the files of Pango and HarfBuzz, each with the name of the function that gives its version."""
    files = {
        "darwin": [_in_homebrew(name) or name for name in ("libpango-1.0.dylib", "libharfbuzz.dylib")],
        "win32": [rf"C:\msys64\ucrt64\bin\{name}" for name in ("libpango-1.0-0.dll", "libharfbuzz-0.dll")],
    }.get(sys.platform, ["libpango-1.0.so.0", "libharfbuzz.so.0"])
    return list(zip(files, ("pango_version_string", "hb_version_string"), strict=True))


def _without_pango() -> UserError:
    if found := _in_homebrew("libpango-1.0.dylib"):
        return refuse(
            f"This Python cannot load {found}, which sets type. One may be for Intel and the other for Apple Silicon.",
            "Run `brew install python`, delete .venv, and run `make book PYTHON=$(brew --prefix)/bin/python3`.",
        )
    cure = _PANGO_CURES.get(sys.platform, "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0")
    return refuse("Pango, the library that sets type, is not installed.", cure)

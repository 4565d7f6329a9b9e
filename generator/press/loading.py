"""Importing WeasyPrint: quickly, and with a cure if Pango is missing."""

import ctypes.util
import importlib
import io
import os
import sys
from contextlib import redirect_stdout

from generator.content.problems import refuse

_PANGO_CURES = {
    "darwin": "brew install weasyprint",
    "win32": "install MSYS2, then in its UCRT64 shell: pacman -S mingw-w64-ucrt-x86_64-pango",
}


def import_weasyprint() -> None:
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # or fontTools stamps the time into each font
    find_library = ctypes.util.find_library
    if sys.platform == "linux":
        # WeasyPrint tries other systems' library names first, and each miss runs ldconfig, gcc and ld.
        # That is a third of its import; the Linux names need no search.
        ctypes.util.find_library = lambda name: None
    try:
        with redirect_stdout(io.StringIO()):  # its own advice is a pair of web addresses
            importlib.import_module("weasyprint")
    except OSError as error:
        cure = _PANGO_CURES.get(sys.platform, "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0")
        raise refuse("Pango, the library that sets type, is not installed.", cure) from error
    finally:
        ctypes.util.find_library = find_library

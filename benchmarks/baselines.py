"""The commands that are compared."""

import os
import shutil
import sys
from pathlib import Path

from benchmarks.timing import Command

IMPORT_WEASYPRINT = (sys.executable, "-c", "import weasyprint")
_PRINT_EACH = "import sys, weasyprint\nfor page in sys.argv[1:]: weasyprint.HTML(page).write_pdf('weasyprint.pdf')"


def saddlestitch(*arguments: object) -> Command:
    return (sys.executable, "-m", "generator", *arguments)


def plain_weasyprint(*pages: Path) -> Command:
    """Return a command that prints all the pages in one process, so that it pays for its import once."""
    return (sys.executable, "-c", _PRINT_EACH, *pages)


def chromium_program() -> str:
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    return program or sys.exit("The benchmark needs Chromium.")


def chromium(page: Path) -> Command:
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    sandbox = ("--no-sandbox",) if as_root else ()
    quiet = ("--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync")
    return (
        chromium_program(),
        *("--headless", "--disable-gpu", "--user-data-dir=chromium-profile", *quiet, *sandbox),
        *("--no-pdf-header-footer", "--print-to-pdf=chromium.pdf", page),
    )

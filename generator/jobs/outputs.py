"""Where printed documents go."""

from pathlib import Path

from generator.content.writing import replace_files
from generator.press.printed import Printed


def deliver(printed: Printed, folder: Path, name: str) -> list[Path]:
    """Writes NAME.pdf, and NAME.html with its assets if there is one. Gives the documents' paths."""
    # The PDF goes first: if a viewer holds it open, nothing else has changed.
    # The page goes last, so that it never names a picture that is not there yet.
    pdf = {folder / f"{name}.pdf": printed.pdf}
    html = {folder / f"{name}.html": printed.html.encode()} if printed.html else {}
    assets = {folder / address: data for address, data in printed.assets.items()}
    replace_files(pdf | {path: data for path, data in assets.items() if not _holds(path, data)} | html)
    return [*pdf, *html]


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.read_bytes() == data
    except OSError:
        return False

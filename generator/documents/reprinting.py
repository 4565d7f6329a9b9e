"""Which pages differ from those of the file that a build replaces, so that only they need be printed again."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from generator.press.engine import Printed
from generator.press.store import Keys, Store


def what_changed(earlier: Path, printed: Printed, store: Store, unit: str) -> str:
    """Return a sentence on what differs from the earlier file, or "" if there is none to compare with.

    The `unit` is "page", or "sheet" for a document that is printed on both sides.
    """
    import pikepdf

    try:
        data = earlier.read_bytes()
        if data == printed.pdf:
            return f"No {unit} of {earlier.name} changed."
        before = _fingerprints_of(data, store)
    except (OSError, pikepdf.PdfError, pikepdf.PasswordError, AttributeError, TypeError, ValueError):
        return ""  # The user may have put anything there.
    now = _fingerprints_of(printed.pdf, store)
    pages = [number for number, page in enumerate(now, 1) if page not in before[number - 1 : number]]
    sentence = _worded(earlier.name, pages, len(now), unit)
    if len(now) != len(before):
        sentence += f" It has {len(now)} pages, and had {len(before)}."
    return sentence


def _fingerprints_of(pdf: bytes, store: Store) -> list[str]:
    """Return each page's fingerprint. They are stored, since this build's pages are the next one's earlier pages."""
    from generator.press.fingerprints import fingerprints

    key = Keys({})(hashlib.sha256(pdf).hexdigest())
    return list((store.get(key) or store.put(key, fingerprints(pdf)))[0])


def _worded(name: str, pages: Sequence[int], length: int, unit: str) -> str:
    if not pages:
        return f"No {unit} of {name} changed."
    if unit == "sheet":
        sheets = sorted({(page + 1) // 2 for page in pages})
        pages = [page for sheet in sheets for page in (2 * sheet - 1, 2 * sheet)]
        which = f"{_listed('sheet', sheets)} ({_listed('page', pages)} of the file)"
    else:
        which = _listed("page", pages)
    if len(pages) == length:
        return f"Every {unit} of {name} changed."
    return f"Changed in {name}: {which}."


def _listed(noun: str, numbers: Sequence[int]) -> str:
    """Return the numbers as a print dialog takes them, such as "pages 1-3, 7"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{noun}s {ranges}" if len(numbers) > 1 else f"{noun} {ranges}"

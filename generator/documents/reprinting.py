"""Which pages differ from those of the file that a build replaces, so that only they need be printed again."""

import hashlib
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from generator.press.engine import Printed
from generator.press.store import Keys, Store


def what_changed(earlier: Path, printed: Printed, store: Store, is_two_sided: bool = False) -> str:
    """Nothing if there is no earlier file to compare with. The numbers are as a print dialog takes them."""
    import pikepdf

    from generator.press.fingerprints import fingerprints

    def marks_of(pdf: bytes) -> list[str]:
        """Kept, since this build's pages are the next one's earlier pages."""
        key = Keys({})(hashlib.sha256(pdf).hexdigest())
        return list((store.get(key) or store.put(key, fingerprints(pdf)))[0])

    unit = "sheet" if is_two_sided else "page"
    try:
        data = earlier.read_bytes()
        if data == printed.pdf:
            return f"No {unit} of {earlier.name} changed."
        before = marks_of(data)
    except (OSError, pikepdf.PdfError, pikepdf.PasswordError, AttributeError, TypeError, ValueError):
        return ""  # the user may have put anything there
    now = marks_of(printed.pdf)
    pages = [number for number, page in enumerate(now, 1) if page not in before[number - 1 : number]]
    length = f" It has {len(now)} pages, and had {len(before)}." if len(now) != len(before) else ""
    sheets = sorted({(page + 1) // 2 for page in pages})
    if is_two_sided:
        pages = [page for sheet in sheets for page in (2 * sheet - 1, 2 * sheet)]
    if len(pages) in (0, len(now)):
        return f"{'Every' if pages else 'No'} {unit} of {earlier.name} changed.{length}"
    which = (
        f"{_listed('sheet', sheets)} ({_listed('page', pages)} of the file)" if is_two_sided else _listed("page", pages)
    )
    return f"Changed in {earlier.name}: {which}.{length}"


def _listed(noun: str, numbers: Sequence[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"{noun}{'s' * (len(numbers) > 1)} {ranges}"

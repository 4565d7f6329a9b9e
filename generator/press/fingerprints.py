"""A digest of what each page of a PDF shows, whatever its resources are called and however its tags are numbered."""

import hashlib
import io
import re
from typing import Any

import pikepdf

from generator.press.assembly import RESOURCE, RESOURCE_KINDS

_MARK = re.compile(rb"/MCID \d+")
_UNSEEN = ("/Length", "/Filter", "/Resources", "/StructParents")


def fingerprints(data: bytes) -> list[str]:
    digests = _Digests()
    with pikepdf.open(io.BytesIO(data)) as pdf:
        return [digests.of_page(page) for page in pdf.pages]


class _Digests:
    """The digests of one PDF's objects, each worked out once."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, int], bytes] = {}

    def of_page(self, page: pikepdf.Page) -> str:
        contents: Any = page.obj.get("/Contents", pikepdf.Array())
        streams = contents if isinstance(contents, pikepdf.Array) else [contents]
        content = b"\n".join(stream.read_bytes() for stream in streams)
        shown = self._of_object(page.mediabox) + self._of_content(content, page.resources)
        return hashlib.sha256(shown).hexdigest()[:32]

    def _of_content(self, content: bytes, resources: Any) -> bytes:
        """Return the content without its tags' numbers, and with a digest in place of each resource's name."""
        pieces = RESOURCE.split(_MARK.sub(b"", content))
        kinds = [resources[kind] for kind in RESOURCE_KINDS if kind in resources]
        digests = {}
        for name in set(pieces[1::2]):
            found = [kind[name.decode()] for kind in kinds if name.decode() in kind]
            digests[name] = b"".join(map(self._of_object, found)) or name
        pieces[1::2] = [digests[name] for name in pieces[1::2]]
        return b"".join(pieces)

    def _of_object(self, thing: Any) -> bytes:
        if not isinstance(thing, pikepdf.Object):  # This comes first, since its subclasses are slow to test for.
            return repr(thing).encode()
        if thing.is_indirect and thing.objgen in self._known:
            return self._known[thing.objgen]
        if isinstance(thing, pikepdf.Array):
            return b" ".join(map(self._of_object, thing))
        if not isinstance(thing, pikepdf.Dictionary | pikepdf.Stream):
            return repr(thing).encode()
        self._known[thing.objgen] = self._of_dictionary(thing)
        return self._known[thing.objgen]

    def _of_dictionary(self, thing: Any) -> bytes:
        if "/BaseFont" in thing:  # Only a font's name counts, since other pages add glyphs to it.
            shown = [bytes(thing.BaseFont).rpartition(b"+")[2]]
        else:
            entries = sorted(thing.items())
            shown = [key.encode() + self._of_object(value) for key, value in entries if key not in _UNSEEN]
        if isinstance(thing, pikepdf.Stream):
            if "/Resources" in thing:
                shown.append(self._of_content(thing.read_bytes(), thing.Resources))
            else:
                shown.append(thing.read_raw_bytes())
        return hashlib.sha256(b"\0".join(shown)).digest()

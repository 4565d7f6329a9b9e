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
    known: dict[tuple[int, int], bytes] = {}

    def of_content(content: bytes, resources: Any) -> bytes:
        pieces = RESOURCE.split(_MARK.sub(b"", content))
        kinds = [resources[kind] for kind in RESOURCE_KINDS if kind in resources]
        used = {name: [k[name.decode()] for k in kinds if name.decode() in k] for name in set(pieces[1::2])}
        digests = {name: b"".join(map(of, found)) or name for name, found in used.items()}
        pieces[1::2] = [digests[name] for name in pieces[1::2]]
        return b"".join(pieces)

    def of(thing: Any) -> bytes:
        if not isinstance(thing, pikepdf.Object):  # its subclasses are slow to test for
            return repr(thing).encode()
        if thing.is_indirect and thing.objgen in known:
            return known[thing.objgen]
        if isinstance(thing, pikepdf.Array):
            return b" ".join(map(of, thing))
        if not isinstance(thing, pikepdf.Dictionary | pikepdf.Stream):
            return repr(thing).encode()
        if "/BaseFont" in thing:  # its other glyphs are nothing to this page
            shown = [bytes(thing.BaseFont).rpartition(b"+")[2]]
        else:
            shown = [key.encode() + of(value) for key, value in sorted(thing.items()) if key not in _UNSEEN]
        if isinstance(thing, pikepdf.Stream):
            is_drawn = "/Resources" in thing
            shown.append(of_content(thing.read_bytes(), thing.Resources) if is_drawn else thing.read_raw_bytes())
        known[thing.objgen] = hashlib.sha256(b"\0".join(shown)).digest()
        return known[thing.objgen]

    def of_page(page: pikepdf.Page) -> str:
        contents: Any = page.obj.get("/Contents", pikepdf.Array())
        streams = contents if isinstance(contents, pikepdf.Array) else [contents]
        content = b"\n".join(stream.read_bytes() for stream in streams)
        return hashlib.sha256(of(page.mediabox) + of_content(content, page.resources)).hexdigest()[:32]

    with pikepdf.open(io.BytesIO(data)) as pdf:
        return list(map(of_page, pdf.pages))

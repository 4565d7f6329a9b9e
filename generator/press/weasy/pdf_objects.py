"""A piece as PDF objects that refer to each other by digest. So it belongs to no file, and joining many is quick.

Each object is its digest, its length on the same line, and then its bytes. What it refers to comes before it.
"""

import hashlib
import importlib
import io
import re
from collections.abc import Iterator, Mapping
from typing import Any

_BY_NUMBER = re.compile(rb"(\d+) 0 R")
_BY_DIGEST = re.compile(rb"@(\w+)")
_STREAM = b"\nstream\n"
_SHARED_FONTS = b"fonts"  # This stands for the dictionary of the fonts that pieces leave out.


class ObjectPacker:
    """The packer of the forms in one of WeasyPrint's documents."""

    def __init__(self, pdf: Any) -> None:
        self._objects = pdf.objects
        resources = self._objects[_number(self._objects[pdf.pages["Kids"][0]]["Resources"])]
        self._all_fonts = _number(resources["Font"])

    def packed(self, form: Any, own_fonts: Any) -> bytes:
        """Return the form, which comes last, with all that it refers to."""
        found: dict[bytes, bytes] = {}

        def digest_of(number: int) -> bytes:
            if number == self._all_fonts:
                return digest_of(own_fonts.number) if own_fonts else _SHARED_FONTS
            head, *stream = self._objects[number].data.partition(_STREAM)
            data = b"".join([_BY_NUMBER.sub(lambda to: b"@" + digest_of(int(to[1])), head), *stream])
            digest = hashlib.sha256(data).hexdigest()[:24].encode()
            found[digest] = data
            return digest

        digest_of(form.number)
        return b"".join(b"%s %d\n%s" % (digest, len(data), data) for digest, data in found.items())


def _number(reference: bytes) -> int:
    return int(reference.split()[0])


def _unpacked(packed: bytes) -> Iterator[tuple[bytes, bytes]]:
    source = io.BytesIO(packed)
    while line := source.readline():
        digest, length = line.split()
        yield digest, source.read(int(length))


def joined(forms: Mapping[str, bytes]) -> bytes:
    """Return a PDF with no pages, whose catalog has /Resources: the forms by name, and an empty dictionary of fonts."""
    pydyf = importlib.import_module("pydyf")

    class Finished(pydyf.Object):  # type: ignore[name-defined,misc]
        data = b""

    pdf, fonts, named = pydyf.PDF(), pydyf.Dictionary(), pydyf.Dictionary()
    pdf.add_object(fonts)
    references = {_SHARED_FONTS: fonts.reference}
    for name, packed in forms.items():
        for digest, data in _unpacked(packed):
            if digest not in references:
                head, *stream = data.partition(_STREAM)
                one = Finished()
                one.data = b"".join([_BY_DIGEST.sub(lambda to: references[to[1]], head), *stream])
                pdf.add_object(one)
                references[digest] = one.reference
            named[name] = references[digest]
    resources = pydyf.Dictionary({"XObject": named, "Font": fonts.reference})
    pdf.add_object(resources)
    pdf.catalog["Resources"] = resources.reference
    output = io.BytesIO()
    pdf.write(output)
    return output.getvalue()

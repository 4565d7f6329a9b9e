"""Finding the places in a finished PDF, and giving it new first pages."""

import io

import pikepdf


def pages_of_anchors(data: bytes) -> dict[str, int]:
    """By id, counting from 1."""
    pdf = pikepdf.open(io.BytesIO(data))
    numbers = {page.obj.objgen: number for number, page in enumerate(pdf.pages, 1)}
    places = pikepdf.NameTree(pdf.Root.Names.Dests).items() if "/Dests" in pdf.Root.get("/Names", ()) else ()
    return {str(name): numbers[place[0].objgen] for name, place in places}


def with_first_pages(data: bytes, other: bytes, count: int) -> bytes:
    pdf, source, output = pikepdf.open(io.BytesIO(data)), pikepdf.open(io.BytesIO(other)), io.BytesIO()
    pdf.pages[:count] = source.pages[:count]
    pdf.save(output, deterministic_id=True)
    return output.getvalue()

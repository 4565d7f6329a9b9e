"""Having elements drawn apart, so that the pieces of a sheet can be placed on any page."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pikepdf

# A translucent element is drawn into an XObject of its own, which can then be placed fully opaque.
SEPARATELY_DRAWN = "opacity: .5 !important"


def separately_drawn(pdf: "pikepdf.Pdf") -> list["pikepdf.Object"]:
    """Return the XObjects of the elements that were given that style, in document order, and opaque again."""
    forms = []
    for page in pdf.pages:
        known = page.Resources.XObject
        forms += [known[name.decode()] for name in re.findall(rb"(/\w+) Do", page.Contents.read_bytes())]
    for form in forms:
        if "/Group" in form:
            del form.Group
    return forms

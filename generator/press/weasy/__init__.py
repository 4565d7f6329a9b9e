"""All that relies on the private or accidental behaviour of WeasyPrint and pydyf.

The rest of the program uses only the names below. WeasyPrint is the slowest import by far, so importing this package
does not import it. tests/test_libraries.py and tests/press fail when an upgrade changes what is relied on.

These patches replace something of WeasyPrint's, or change its objects. A gain is the share of CPU time that the patch
saves on a bundled game; docs/performance.md says how it is measured. A patch for speed must gain 5%. No patch may
take over memory that WeasyPrint allocates in C, since a mistake there raises nothing.

| File            | What is patched                | Why                                       | Gain                 |
|-----------------|--------------------------------|-------------------------------------------|----------------------|
| loading.py      | find_library, in the import    | On a Mac, it finds Homebrew's Pango. On   | 10% of `sheet`       |
|                 |                                | Linux, it skips a needless search.        |                      |
| emphasis.py     | draw_first_line, add_font_face | A font may lack bold or italic.           | not for speed        |
| parts.py        | make_margin_boxes, Page.paint  | A part does not know its pages' sides.    | with the next, 65%   |
| page_numbers.py | draw_text, draw_inline_level   | A part does not know any page's number.   | of `book` on an edit |
| fonts.py        | a document's fonts             | Each font is embedded once for all parts. | 6% of a save, and    |
|                 |                                |                                           | 40% of the file      |
| fonts.py        | Font.__init__                  | A redrawn font must have another name.    | not for speed        |
| drawings.py     | SVGImage.draw                  | Each drawing is drawn once for all parts. | 10% of a save        |
| drawings.py     | svg.path.point                 | A path has no units to look for.          | 6% of a first `book` |
| tags.py         | a part's structure tree        | Ids must differ; wrappers bind slowly.    | 8% of a save         |

The other files patch nothing. assets.py relies on the fetcher's protocol and the names of pictures, pieces.py on how a
box is drawn, pdf_objects.py on how pydyf writes objects, and engine.py on the progress log and the fonts' temporary
folder.
"""

from generator.press.weasy.assets import is_named_for, media_type
from generator.press.weasy.engine import Anchors, WeasyEngine
from generator.press.weasy.loading import PYTHON_LIBRARIES, import_weasyprint, type_libraries
from generator.press.weasy.pdf_objects import joined

__all__ = [
    "PYTHON_LIBRARIES",
    "Anchors",
    "WeasyEngine",
    "import_weasyprint",
    "is_named_for",
    "joined",
    "media_type",
    "type_libraries",
]

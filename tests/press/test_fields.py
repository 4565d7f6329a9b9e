import io
import shutil
import subprocess

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageStat

from tests.support.games import game
from tests.support.pdfs import picture_of
from tests.support.printing import party, print_document, printed

pytestmark = pytest.mark.slow
DPI = 144


def poppler(pdf):
    if not shutil.which("pdftoppm"):
        pytest.skip("Poppler is not installed")
    command = ["pdftoppm", "-gray", "-singlefile", "-r", str(DPI), "-"]
    return Image.open(io.BytesIO(subprocess.run(command, input=pdf, capture_output=True, check=True).stdout))


def pdfium(pdf):
    return picture_of(pdf, dpi=DPI)


def pdfium_printing(pdf):
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    return document[0].render(scale=DPI / 72, extra_flags=pypdfium2.raw.FPDF_PRINTING).to_pil().convert("L")


def darkness_in(image, field):
    left, bottom, right, top = (float(edge) * DPI / 72 for edge in field.Rect)
    inside = image.crop((left + 4, image.height - top + 4, right - 4, image.height - bottom - 4))
    return 255 - ImageStat.Stat(inside).mean[0]


def fields_of(pdf):
    return {str(field.T): field for field in pdf.Root.AcroForm.Fields}


def saved(pdf):
    output = io.BytesIO()
    pdf.save(output)
    return output.getvalue()


@pytest.mark.parametrize("name", ["frontier", "dungeon-electric"])
def test_the_blank_sheet_has_named_printing_fields_that_do_not_overlap(name):
    pdf = pikepdf.open(io.BytesIO(printed(name, "sheet", fillable=True).pdf))
    fields = fields_of(pdf)
    assert len(fields) == len(pdf.pages[0].Annots) > 25
    assert {"Name", "Hit Points", *(stat.name for stat in game(name).stats.values())} <= set(fields)
    assert all(field.F & 4 and "/AP" in field for field in fields.values())
    boxes = [[float(edge) for edge in field.Rect] for field in fields.values()]
    assert all(right - left > 7 and top - bottom > 7 for left, bottom, right, top in boxes)
    assert not any(
        min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > 1
        for n, a in enumerate(boxes)
        for b in boxes[:n]
    )


def test_a_plain_sheet_has_no_fields():
    assert "/AcroForm" not in pikepdf.open(io.BytesIO(printed("frontier", "sheet").pdf)).Root


@pytest.mark.parametrize("view", [poppler, pdfium, pdfium_printing])
def test_filled_fields_show_without_a_click_and_print(view, copy):
    plain = copy().write("style.css", "").load()  # so that nothing is drawn under a field
    [rider] = party(plain, 1, names=["Кузьма | Quill"])
    rider.numbers["xp"] = 1
    data = print_document(plain, "sheet", [rider], fillable=True).pdf
    pdf = pikepdf.open(io.BytesIO(data))
    fields, image = fields_of(pdf), view(data)
    assert (rider.name, str(rider.numbers["hp"]), "/Yes") == (fields["Name"].V, fields["Hit Points"].V, fields["XP"].V)
    filled = [fields[name] for name in ("Name", "Hit Points", "Toughness", "XP")]
    assert all(darkness_in(image, field) > 3 for field in filled)
    assert darkness_in(image, fields["XP #2"]) < 1
    del pdf.pages[0].Annots, pdf.Root.AcroForm
    without_fields = view(saved(pdf))
    assert all(darkness_in(without_fields, field) < 1 for field in filled), "a typed value would land on the old one"


@pytest.mark.parametrize("view", [poppler, pdfium])
def test_what_a_user_types_and_ticks_shows(view):
    pdf = pikepdf.open(io.BytesIO(printed("frontier", "sheet", fillable=True).pdf))
    fields = fields_of(pdf)
    fields["Name"].V, fields["Toughness"].V = "Ada Quill", "+2"
    fields["XP"].V = fields["XP"].AS = pikepdf.Name.Yes
    pdf.Root.AcroForm.NeedAppearances = True
    image = view(saved(pdf))
    assert all(darkness_in(image, fields[name]) > 2 for name in ("Name", "Toughness", "XP"))

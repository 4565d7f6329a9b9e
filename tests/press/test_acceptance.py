"""What other PDF programs make of our files."""

import io
import re
import shutil
import subprocess
import zlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pikepdf
import pytest

from generator.press.assembly import merge
from generator.press.flowing import print_flowing
from generator.press.store import Store
from generator.press.weasy import WeasyEngine
from tests.support.forking import run_forked
from tests.support.games import Copy, game
from tests.support.pdfs import page_texts
from tests.support.printing import DOCUMENTS, one_part, party, print_document, printed
from tests.support.sharing import SharedEngine

pytestmark = pytest.mark.slow


def gm_notes():
    with TemporaryDirectory() as folder:
        starter = Copy(Path(folder), "starter").write("gm/notes.md", "# The well\n\nIt is **not** dry.\n")
        return print_document(starter.load(), "gm")


SPECIAL = {
    "adventure": lambda: printed("frontier", "adventure"),
    "gm": gm_notes,
    "blank form": lambda: printed("frontier", "sheet", fillable=True),
    "filled form": lambda: print_document(
        game(), "sheet", party(game(), 1, names=["Ada Quill"]), engine=SharedEngine(), fillable=True
    ),
    "one-sided cards": lambda: printed("starter", "cards", backs=False),
}
each_document = pytest.mark.parametrize("document", [*DOCUMENTS, *SPECIAL])


@cache
def pdf_of(document):
    return (SPECIAL[document]() if document in SPECIAL else printed("frontier", document)).pdf


def opened(data):
    return pikepdf.open(io.BytesIO(data))


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8")
    # Debian's mutool says this of any file.
    complaints = [line for line in done.stderr.splitlines() if "ICC support is not available" not in line]
    assert (done.returncode, complaints) == (0, [])
    return done.stdout


def subset_tags(pdf):
    descriptors = (o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and o.get("/Type") == "/FontDescriptor")
    return [re.match(rb"/([A-Z]{6})\+.", descriptor.FontName.unparse())[1] for descriptor in descriptors]


@each_document
def test_qpdf_finds_nothing_wrong(document, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of(document))
    assert "No syntax or stream encoding errors" in run("qpdf", "--check", "a.pdf")


@each_document
def test_mutool_draws_every_page_without_a_warning(document, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of(document))
    run("mutool", "draw", "-q", "-r", "18", "-o", "%d.pgm", "a.pdf")
    assert len(list(tmp_path.glob("*.pgm"))) == len(opened(pdf_of(document)).pages)


@each_document
def test_every_compressed_stream_is_whole(document):
    pdf = opened(pdf_of(document))
    streams = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Filter") == "/FlateDecode"]
    assert sum(len(zlib.decompress(stream.read_raw_bytes())) for stream in streams) > 1000


@each_document
def test_the_print_dialog_is_told_the_size_and_the_sides(document):
    pdf = opened(pdf_of(document))
    assert pdf.Root.ViewerPreferences.PrintScaling == "/None"
    expected = "/DuplexFlipShortEdge" if document in ("booklet", "cards") else None
    assert pdf.Root.ViewerPreferences.get("/Duplex") == expected


def test_the_book_keeps_its_tags_and_its_title_bar():
    pdf = opened(pdf_of("book"))
    assert pdf.Root.ViewerPreferences.DisplayDocTitle and pdf.Root.MarkInfo.Marked and pdf.Root.StructTreeRoot.K


@each_document
def test_each_subset_of_a_font_has_a_tag_of_its_own(document):
    pdf = opened(pdf_of(document))
    tags = subset_tags(pdf)
    assert len(tags) == len(set(tags)) > 1
    for font in (o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and "/DescendantFonts" in o):
        assert font.BaseFont == font.DescendantFonts[0].BaseFont == font.DescendantFonts[0].FontDescriptor.FontName


def test_so_it_has_when_two_workers_share_a_stack(tmp_path):
    assert run_forked("pregens", "--game", "starter", "--count", 4, "--seed", 1).returncode == 0
    tags = subset_tags(pikepdf.open(tmp_path / "build" / "starter" / "pregens.pdf"))
    assert len(tags) == len(set(tags)) > 1


def test_links_within_each_part_of_a_pack_lead_to_that_parts_page():
    html = '<a href="#end">Go</a><p id="end" style="break-before: page">Here</p>'
    part = print_flowing([WeasyEngine()], one_part(html), Store(), lambda *_: None).pdf
    pdf = opened(merge([("One", part), ("Two", part)], "Pack", "en"))
    places = pikepdf.NameTree(pdf.Root.Names.Dests)
    targets = [places[str(pdf.pages[number].Annots[0].Dest)].D[0] for number in (0, 2)]
    assert [pdf.pages.index(pikepdf.Page(target)) for target in targets] == [1, 3]


@pytest.mark.parametrize("document", ["blank form", "filled form"])
def test_a_new_value_replaces_the_old_when_its_appearance_is_made_again(document, tmp_path):
    pdf = opened(pdf_of(document))
    texts = [field for field in pdf.Root.AcroForm.Fields if field.FT == "/Tx"]
    assert all(re.fullmatch(rb"/Tx BMC\sq .* Q\sEMC\s", field.AP.N.read_bytes()) for field in texts)
    [name] = (field for field in texts if field.T == "Name")
    name.V, pdf.Root.AcroForm.NeedAppearances = "Zebulon Pike", True
    pdf.save("typed.pdf")
    run("qpdf", "--generate-appearances", "typed.pdf", "drawn.pdf")
    drawn = pikepdf.open("drawn.pdf")
    [shown] = (field.AP.N for field in drawn.Root.AcroForm.Fields if field.T == "Name")
    assert [str(operator) for _, operator in pikepdf.parse_content_stream(shown, "Do Tj")] == ["Tj"]
    left, bottom, right, top = map(float, name.Rect)
    assert [float(edge) for edge in shown.BBox] == pytest.approx([0, 0, right - left, top - bottom], abs=0.02)
    run("qpdf", "--flatten-annotations=all", "drawn.pdf", "flat.pdf")
    assert "Zebulon Pike" in page_texts(tmp_path / "flat.pdf")[0]


def test_a_negative_number_keeps_its_sign_when_its_appearance_is_made_again():
    [rider] = party(game(), 1)
    rider.numbers["toughness"] = -1
    pdf = opened(print_document(game(), "sheet", [rider], fillable=True).pdf)
    pdf.Root.AcroForm.NeedAppearances = True
    pdf.save("typed.pdf")
    run("qpdf", "--generate-appearances", "typed.pdf", "drawn.pdf")
    drawn = pikepdf.open("drawn.pdf")
    assert [b"(-1) Tj" in f.AP.N.read_bytes() for f in drawn.Root.AcroForm.Fields if f.T == "Toughness"] == [True]

"""Photos and scans print as a viewer shows them, and nothing but the picture gets out."""

import base64
import io
import os
import random
import struct
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageCms, ImageFile, PngImagePlugin

from generator.content.files.folder import GameFolder
from generator.content.pictures import read_picture
from tests.support.commands import run

SECRET = "CANARY4711"
RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def halves(size=(64, 32)):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return image


def noise(size):
    return Image.frombytes("RGB", size, random.Random(1).randbytes(size[0] * size[1] * 3))


def exif(orientation=1):
    tags = Image.Exif()
    tags[0x0112], tags[0x013B] = orientation, SECRET
    tags.get_ifd(0x8825)[18] = SECRET  # where the photo was taken
    return tags


def printed(data, name="a.png"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data)
    return Image.open(io.BytesIO(read_picture(GameFolder(Path.cwd()), name).printable()[1]))


def near(image, place, colour):
    return image.convert("RGBA").getpixel(place)[: len(colour)] == pytest.approx(colour, abs=6)


def showing(copy, files):
    game = copy("starter")
    for name, data in files.items():
        game.write(name, data)
    game.append("book.yaml", "- name: Pictures\n  text: |\n" + "".join(f"    ![x]({name})\n\n" for name in files))
    return game


@pytest.mark.slow
def test_no_output_carries_metadata(copy, tmp_path):
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", SECRET)
    xmp, profile = SECRET.encode(), ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    jpeg = saved(halves(), "JPEG", exif=exif(), xmp=xmp, comment=SECRET, icc_profile=profile + xmp)
    iptc = b"\xff\xed" + struct.pack(">H", 16 + len(xmp)) + b"Photoshop 3.0\0" + xmp
    notes = (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:{SECRET}" viewBox="0 0 9 9" e:file="{SECRET}" '
        f'content="{SECRET}"><!-- {SECRET} --><?editor {SECRET}?><title>{SECRET}</title><metadata>{SECRET}</metadata>'
        f'<e:view>{SECRET}</e:view><g style="display:none"><text>{SECRET}</text></g>'
        f'<rect id="{SECRET}" class="{SECRET}" data-name="{SECRET}" width="4" height="4">{SECRET}</rect>MORE</svg>'
    )
    photo = f'<image width="9" height="9" href="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"/>'
    files = {
        "a.jpg": jpeg[:2] + iptc + jpeg[2:] + xmp,
        "b.png": saved(halves(), "PNG", pnginfo=text, exif=exif()),
        "c.webp": saved(halves(), "WEBP", exif=exif(), xmp=xmp),
        "d.gif": saved(halves(), "GIF", comment=SECRET),
        "e.svg": notes.replace("MORE", "").encode(),
        "f.svg": notes.replace("MORE", photo).encode(),
    }
    showing(copy, files).write("g.jpg", jpeg).write("style.css", "h1 { background: url(g.jpg) }")
    for command in ("book", "site"):
        assert run(command, "--strict").exit_code == 0
    outputs = [path for path in (tmp_path / "build").rglob("*") if path.is_file()]
    assert {path.name[:2] for path in outputs} >= {f"{letter}-" for letter in "abcdefg"}
    for path in outputs:
        contents = [path.read_bytes()]
        if path.suffix == ".svg":
            contents += [base64.b64decode(part.partition(b'"')[0]) for part in contents[0].split(b"base64,")[1:]]
        if path.suffix == ".pdf":
            with pikepdf.open(path) as pdf:
                contents += [o.read_raw_bytes() for o in pdf.objects if isinstance(o, pikepdf.Stream)]
        assert not any(xmp in content for content in contents), path


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "size", "first"),
    [(2, (64, 32), BLUE), (3, (64, 32), BLUE), (5, (32, 64), RED), (6, (32, 64), RED), (8, (32, 64), BLUE)],
)
def test_a_turned_photo_is_upright(kind, orientation, size, first):
    image = printed(saved(halves(), kind, exif=exif(orientation), quality=95))
    assert image.size == size and near(image, (4, 4), first) and not image.getexif()


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    image = printed(saved(halves().convert("RGBA"), "PNG", icc_profile=swapped))
    assert near(image, (4, 4), BLUE) and "icc_profile" not in image.info


def with_gamma(gamma):
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"gAMA", struct.pack(">I", round(gamma * 100_000)))
    return chunks


def later_frame():
    return {"save_all": True, "append_images": [Image.new("RGB", (64, 32), "green")]}


KINDS = {
    "16 bits": lambda: (saved(Image.new("I;16", (8, 8), 0x4040), "PNG"), (64, 64, 64, 255)),
    "16 bits, clear": lambda: (saved(Image.new("I;16", (8, 8), 0x4040), "PNG", transparency=0x4040), (64, 64, 64, 0)),
    "1 bit": lambda: (saved(Image.new("1", (8, 8), 1), "PNG"), (255, 255, 255, 255)),
    "gamma": lambda: (saved(Image.new("L", (8, 8), 55), "PNG", pnginfo=with_gamma(1)), (127, 127, 127)),
    "CMYK": lambda: (saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG"), (255, 0, 0)),
    "palette": lambda: (saved(halves().quantize(), "PNG"), RED),
    "palette, clear": lambda: (saved(Image.new("P", (8, 8)), "GIF", transparency=0), (0, 0, 0, 0)),
    "alpha": lambda: (saved(Image.new("RGBA", (8, 8), (*RED, 100)), "PNG"), (*RED, 100)),
    "grey and alpha": lambda: (saved(Image.new("LA", (8, 8), (9, 100)), "PNG"), (9, 9, 9, 100)),
    "animated GIF": lambda: (saved(halves(), "GIF", **later_frame()), RED),
    "animated WebP": lambda: (saved(halves(), "WEBP", lossless=True, **later_frame()), RED),
    "MPO": lambda: (saved(halves(), "MPO", **later_frame()), RED),
    "damaged profile": lambda: (saved(halves(), "JPEG", icc_profile=b"nonsense"), RED),
    "damaged EXIF": lambda: (saved(halves(), "JPEG", exif=b"Exif\0\0nonsense"), RED),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_shows_as_in_a_viewer(kind):
    data, colour = KINDS[kind]()
    image = printed(data)
    assert near(image, (4, 4), colour) and image.mode in ("L", "LA", "RGB", "RGBA")
    assert getattr(image, "n_frames", 1) == 1 and not read_picture(GameFolder(Path.cwd()), "a.png").warnings


@pytest.mark.slow
def test_a_phone_photo_is_checked_unopened_and_scaled_once(copy, tmp_path, monkeypatch):
    showing(copy, {"photo.jpg": saved(halves((8160, 6120)), "JPEG") + bytes(12 * 2**20)})
    decoded, load = [], ImageFile.ImageFile.load
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda i: (i.tile and decoded.append(i.size)) or load(i))
    assert run("check", "--strict").exit_code == 0 and not decoded
    assert run("site", "--strict").exit_code == 0 and decoded == [(4080, 3060)]
    image = Image.open(next((tmp_path / "build").rglob("photo-*")))
    assert 2400 < image.width < 3000 and image.width / image.height == pytest.approx(4 / 3, abs=0.01)
    assert run("new", "mine", "--from", "starter").exit_code == 0
    assert (tmp_path / "content/mine/photo.jpg").read_bytes() == (tmp_path / "content/starter/photo.jpg").read_bytes()


def test_a_cards_picture_is_scaled_for_a_card():
    assert 1000 < printed(saved(halves((2000, 2000)), "JPEG"), "art/cards/rope.jpg").width < 1200


@pytest.mark.parametrize(("name", "kind"), [("a.jpg", "JPEG"), ("a.gif", "GIF")])
def test_a_picture_cut_short_is_named_and_still_builds(copy, name, kind):
    whole = saved(noise((99, 99)), kind, comment=b"\xff\xd9")
    game = showing(copy, {name: whole[: len(whole) // 2]})
    (warning,) = game.load().warnings
    assert warning.place.file.endswith(name) and "cut short" in warning.cause
    assert printed(whole[: len(whole) // 2], name).size == (99, 99)


@pytest.mark.parametrize("name", ["IMG_1.HEIC", "IMG_1.jpg"])
def test_heic_gets_a_cure(copy, name):
    (problem,) = showing(copy, {name: b"\0\0\0\x18ftypheic" + bytes(99)}).problems()
    assert name in problem.cause and "HEIC format" in problem.cause and "as JPEG" in problem.fix


def test_a_card_picture_that_cannot_be_printed_is_not_passed_over(copy):
    game = copy("starter").write("art/cards/spear.tiff", saved(halves(), "TIFF"))
    assert ["spear.tiff" in warning.cause for warning in game.load().warnings] == [True]
    assert not game.write("art/cards/spear.png", saved(halves(), "PNG")).load().warnings


@pytest.mark.parametrize(("folder", "kind"), [("art/cards", "error"), ("sketches", "warning")])
def test_an_unreadable_folder_gets_a_message(copy, monkeypatch, folder, kind):
    game = copy("starter").write(f"{folder}/a.png", saved(halves(), "PNG"))

    def locked(listing):  # permissions would not stop root
        def listed(path="."):
            if not isinstance(path, int) and Path(path).resolve() == game.path / folder:
                raise PermissionError(13, "Permission denied", str(path))
            return listing(path)

        return listed

    for name in ("listdir", "scandir"):
        monkeypatch.setattr(os, name, locked(getattr(os, name)))
    assert f"{Path(folder)}:1: {kind}: This folder cannot be read" in run("check").stderr
    copying = run("new", "mine", "--from", "starter")
    assert copying.exit_code == 1 and "cannot be read" in copying.stderr and not (game.content / "mine").exists()

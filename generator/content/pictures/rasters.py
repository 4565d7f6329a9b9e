"""Photos and scans, saved afresh as a viewer shows them: upright, in sRGB, at print size and with no metadata."""

import io
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from generator.common import limits
from generator.common.errors import Mistake
from generator.common.remembering import once_per_content
from generator.content.pictures.formats import Flaw, misnamed

if TYPE_CHECKING:  # most games have only drawings, and never import Pillow
    from PIL.Image import Image

_JPEG = ("JPEG", "MPO")  # a phone's MPO is a JPEG with more pictures after it
_JPEG_SIDE = 65_000
_JPEG_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
_DAMAGE = (OSError, ValueError, SyntaxError, LookupError, TypeError, EOFError, struct.error)
_ORIENTATION = 0x0112
_ON_ITS_SIDE = (5, 6, 7, 8)  # the orientations that swap width and height
_USUAL_GAMMA = 1 / 2.2
_PHOTO_PIXELS, _PHOTO_COLOURS = 1_000_000, 50_000  # with more of both, a PNG is many times the size of a JPEG
_GLANCE = 4000  # pixels that are enough to judge a picture's shade
_DARK = 160  # a grey, out of 255
_CUT_SHORT = Flaw("is cut short, so part of the picture may be missing", "Copy or download the whole file again.")


@dataclass(frozen=True, slots=True)
class Raster:
    pixels: int
    flaws: tuple[Flaw, ...]


@once_per_content
def read(data: bytes) -> Raster:
    """Check a picture, and return its size and flaws. No pixels are decoded, so this is quick at any size."""
    with _opened(data) as image:
        image.verify()
        return Raster(image.width * image.height, () if _is_whole(image.format, data) else (_CUT_SHORT,))


def upright_size(data: bytes) -> tuple[int, int]:
    with _opened(data) as image:
        return (image.height, image.width) if _orientation(image) in _ON_ITS_SIDE else image.size


@once_per_content
def is_opaque(data: bytes) -> bool:
    with _opened(data) as image:
        return not image.has_transparency_data or _in_plain_mode(image).getchannel("A").getextrema() == (255, 255)


@once_per_content
def is_dark_on_top(data: bytes) -> bool:
    """Say whether over a fifth of the picture's top third is dark, when it lies on white paper."""
    from PIL import Image

    with _opened(printable(data, _GLANCE)[1]) as small:
        grey = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small.convert("RGBA")).convert("L")
    counts = grey.crop((0, 0, grey.width, grey.height // 3 + 1)).histogram()
    return sum(counts[:_DARK]) > sum(counts) / 5


@once_per_content
def printable(data: bytes, most_pixels: int) -> tuple[str, bytes]:
    """Return "jpeg" or "png", and the bytes of a copy for print. An animation gives its first frame."""
    from PIL import Image, ImageOps

    with _opened(data) as source:
        scale = min(1, (most_pixels / (source.width * source.height)) ** 0.5, _JPEG_SIDE / max(source.size))
        size = max(1, round(source.width * scale)), max(1, round(source.height * scale))
        source.draft(None, size)  # a JPEG is decoded at a half, a quarter or an eighth, if that is enough
        image = _in_plain_mode(source).resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
        # Turning it in place keeps the turn even if Pillow then fails to rewrite damaged metadata.
        with suppress(*_DAMAGE, AttributeError):
            ImageOps.exif_transpose(image, in_place=True)
        image = _in_srgb(image, source.info)
        if image.mode.endswith("A") and image.getchannel("A").getextrema() == (255, 255):
            image = image.convert(image.mode[:-1])
        image.info = {}
        file = io.BytesIO()
        if source.format in _JPEG or _is_photo(image):
            image.save(file, "JPEG", quality=90, subsampling=0)
            return "jpeg", file.getvalue()
        image.save(file, "PNG", compress_level=4)
        return "png", file.getvalue()


@contextmanager
def _opened(data: bytes) -> Iterator["Image"]:
    """Open a picture for the block. Damage that shows at any time within it is raised as a Mistake."""
    from PIL import Image, ImageFile

    ImageFile.LOAD_TRUNCATED_IMAGES = True  # as viewers do, and as WeasyPrint sets it
    too_large = Mistake(f"is over the limit of {limits.PIXELS:,} pixels", "Scale it down.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # Pillow's own, about size and metadata
            Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as image,
        ):
            if image.width * image.height > limits.PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except Mistake:
        raise
    except _DAMAGE as error:
        damaged = Flaw("is not a picture that can be read", "Copy the whole file again, or save it as PNG or JPEG.")
        raise Mistake(*(misnamed(data) or damaged)) from error


def _is_whole(kind: str | None, data: bytes) -> bool:
    """Say whether a JPEG or GIF has its end mark. A PNG or WebP that is cut short cannot be read at all."""
    if kind not in _JPEG:
        return kind != "GIF" or data.rstrip(b"\0\r\n ").endswith(b";")
    # The end mark must follow the picture's own data, since a thumbnail in the header has one too.
    position = 0
    while (segment := _JPEG_SEGMENT.search(data, position)) and segment[1] != b"\xda":
        position = segment.start(2) + int.from_bytes(segment[2])
    return data.find(b"\xff\xd9", position) >= 0


def _orientation(image: "Image") -> int:
    with suppress(*_DAMAGE):  # damaged metadata does not spoil a picture
        return int(image.getexif().get(_ORIENTATION, 1))
    return 1


def _in_plain_mode(image: "Image") -> "Image":
    """Return the image with eight bits to a channel, and no palette."""
    if image.mode.startswith("I"):  # Pillow's own conversion clips 16 bits instead of scaling them
        deep = image.convert("I")
        grey = deep.point([level >> 8 for level in range(2**16)], "L")
        if (clear := image.info.get("transparency")) is not None:
            grey.putalpha(deep.point([0 if level == clear else 255 for level in range(2**16)], "L"))
        return grey
    if image.mode in ("1", "L", "LA"):
        mode = "LA" if image.has_transparency_data else "L"
    elif image.has_transparency_data:
        mode = "RGBA"
    else:
        mode = "CMYK" if image.mode == "CMYK" else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: "Image", info: dict[Any, Any]) -> "Image":
    from PIL import ImageCms

    colours = image.convert(image.mode.removesuffix("A"))
    if profile := info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError, OSError):  # viewers too pass over a profile that is damaged or unsuited
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, outputMode="RGB") or colours
    elif "srgb" not in info and (gamma := info.get("gamma")) and abs(gamma - _USUAL_GAMMA) > 0.01:
        colours = colours.point(lambda level: round(255 * (level / 255) ** (_USUAL_GAMMA / gamma)))
    colours = colours.convert("L" if image.mode.startswith("L") else "RGB")
    if image.mode.endswith("A"):
        colours.putalpha(image.getchannel("A"))
    return colours


def _is_photo(image: "Image") -> bool:
    return image.mode == "RGB" and image.width * image.height > _PHOTO_PIXELS and not image.getcolors(_PHOTO_COLOURS)

"""The preview's own page and what it loads. A game's templates have no say in these."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from generator.content import bundled, limits
from generator.content.folder import GameFolder
from generator.content.typefaces import LAST_RESORT, font_files
from generator.preview.proofs import DOCUMENTS
from generator.rules.making import Order

_FOLDER = bundled.TEMPLATES / "preview"


def shell_page(folder: GameFolder, order: Order) -> str:
    environment = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
    template = environment.get_template("preview.html")
    return template.render(name=folder.path.name, documents=DOCUMENTS, order=order, limits=limits)


def shell_files(folder: GameFolder) -> dict[str, bytes]:
    fonts = {f"preview-{style.lower()}.ttf": file.data for style, file in font_files(folder, LAST_RESORT).items()}
    return fonts | {
        path.name: path.read_bytes() for path in _FOLDER.iterdir() if path.suffix in (".css", ".js", ".svg")
    }

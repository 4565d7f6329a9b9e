"""Where the templates, games and schemas that ship with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package; a clone has them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
GAMES = _ROOT / "content"
SCHEMAS = _ROOT / "schemas"

"""What an editor shows: schemas that match the model, and a comment on how to add to each file."""

import re

import pytest

from generator.common import bundled
from generator.content.files.folder import SPECIAL_FILES
from generator.content.model.schema import schema_files, schemas

FILES = sorted(bundled.GAMES.glob("*/*.yaml"))


def test_schemas_are_not_stale():
    on_disk = {path.name: path.read_text("utf-8") for path in bundled.SCHEMAS.glob("*.json")}
    assert on_disk == schema_files(), "Run: python -m generator.content.model.schema"


def test_every_key_has_hover_text():
    models = [model for schema in schemas().values() for model in (schema, *schema.get("$defs", {}).values())]
    keys = [(name, key) for model in models for name, key in model.get("properties", {}).items()]
    assert keys and [name for name, key in keys if not key.get("description")] == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_each_file_names_its_schema_and_shows_how_to_add(path):
    first, _, rest = path.read_text("utf-8").partition("\n")
    schema = (path.parent / first.removeprefix("# yaml-language-server: $schema=")).resolve()
    assert schema == bundled.SCHEMAS / f"{path.stem if path.stem in SPECIAL_FILES else 'tables'}.json"
    opening = re.match(r"(#.*\n)*", rest)[0]
    assert re.search(r"\b[Tt]o (add|give|change|replace|translate)\b", opening), "Say how to add an entry."

"""JSON Schemas for editors, from the model. `python -m generator.content.model.schema` rewrites them."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from generator.common import bundled
from generator.content.model.adventures import Adventure
from generator.content.model.entries import Entry, Table
from generator.content.model.labels import default_labels
from generator.content.model.prose import Chapter, Pack, Panel
from generator.content.model.settings import Settings

DRAFT = "http://json-schema.org/draft-07/schema#"
FILES: dict[str, Any] = {
    "game": Settings,
    "book": list[Chapter],
    "screen": list[Panel],
    "pack": Pack,
    "adventure": Adventure,
    "tables": list[Entry] | dict[str, list[Entry] | Table] | Table,
}


class _ForEditors(GenerateJsonSchema):
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        result = super().model_schema(schema)
        if getattr(schema["cls"], "bare", None):
            result["type"] = ["object", "string", "number", "boolean"]
        return result

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        result = super().default_schema(schema)
        if not result.get("default"):
            result.pop("default", None)
        return result

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        # Their order would depend on which models this process had already used.
        return value | {"$defs": dict(sorted(value["$defs"].items()))} if "$defs" in value else value


def schemas() -> dict[str, dict[str, Any]]:
    made = {name: TypeAdapter(model).json_schema(schema_generator=_ForEditors) for name, model in FILES.items()}
    labels = {
        name: {"type": "string", "description": f"In English: {words}"} for name, words in default_labels().items()
    }
    made["labels"] = {"type": "object", "properties": labels, "additionalProperties": False}
    return {name: {"$schema": DRAFT, **schema} for name, schema in made.items()}


def schema_files() -> dict[str, str]:
    return {f"{name}.json": json.dumps(s, indent=1, ensure_ascii=False) + "\n" for name, s in schemas().items()}


if __name__ == "__main__":
    for file_name, text in schema_files().items():
        (bundled.SCHEMAS / file_name).write_text(text, "utf-8", newline="\n")

"""Which models each YAML file of a game must fit. The mender asks this of every reading that it tries."""

from generator.content.adventures.files import adventure_in, is_adventure
from generator.content.files.gm_folders import GM
from generator.content.model.base import Part
from generator.content.model.labels import read_labels
from generator.content.model.prose import Chapter, Pack, Panel
from generator.content.model.settings import Settings
from generator.content.tables.files import tables_in
from generator.content.yaml.nodes import Items, Raw
from generator.content.yaml.to_model import Findings, to_model

MODELS: dict[str, type[Part]] = {
    "game": Settings,
    "pack": Pack,
    "book": Chapter,
    "screen": Panel,
    f"{GM}/screen": Panel,
}


def judge(stem: str, root: Raw, findings: Findings) -> None:
    """Report what does not fit in the nodes of the file with this stem."""
    if model := MODELS.get(stem):
        for item in root if isinstance(root, Items) and model in (Chapter, Panel) else [root]:
            to_model(model, item, findings)
    elif stem == "labels":
        read_labels(root, findings.problems)
    elif is_adventure(stem):
        adventure_in(root, findings)
    else:
        list(tables_in({stem: root}, findings, {}))

"""The fonts and drawings that parts and pieces leave out. Each is embedded once for a whole document."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from generator.press.engine import Engine, with_free_engines
from generator.press.part_facts import FontUse, SharedDrawing
from generator.press.store import Keys, Store, Stored


def all_glyphs(uses: Iterable[Mapping[str, FontUse]]) -> dict[str, FontUse]:
    """Return each font with all the glyphs that any of its uses has."""
    fonts: dict[str, FontUse] = {}
    for used in uses:
        for name, use in used.items():
            font = fonts.setdefault(name, use.copy())
            font["glyphs"] = use["glyphs"] | font["glyphs"]
    for font in fonts.values():
        font["glyphs"] = dict(sorted(font["glyphs"].items()))
    return fonts


def embedded(
    engines: Sequence[Engine],
    store: Store,
    shell: str,
    assets: Mapping[str, bytes],
    wanted: Mapping[str, FontUse | SharedDrawing],
    lasting: bool = True,
) -> dict[str, Stored]:
    """Return the warnings and the PDF of each font and drawing, by name. `shell` is HTML that declares the fonts."""
    key = Keys(assets)
    shell_key = key(shell)
    keys = {name: key(str(one.get("address", shell_key)), one) for name, one in wanted.items()}
    found = {name: store.get(keys[name]) for name in wanted}

    def embed(name: str, engine: Engine) -> None:
        needed = named_in(shell + str(wanted[name].get("address")), assets)
        found[name] = store.put(keys[name], *engine.embed(shell, needed, wanted[name]), lasting)

    missing = [partial(embed, name) for name in found if not found[name]]
    # A few are not worth waking another engine for.
    with_free_engines(engines[:1] if len(missing) < 4 else engines, missing)
    return {name: stored for name, stored in found.items() if stored}


def named_in(html: str, assets: Mapping[str, bytes]) -> dict[str, bytes]:
    return {address: data for address, data in assets.items() if address in html}

"""The parts of game.yaml."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Annotated, ClassVar, Self

from pydantic import model_validator

from generator.common.errors import Mistake
from generator.content.model.base import REQUIRED, Marked, Part, about
from generator.content.model.checks import Check, SheetRoll
from generator.content.model.entries import Entry, TableSettings
from generator.content.model.field_types import (
    AsTyped,
    BoxCount,
    Calculation,
    Cells,
    Colour,
    DiceOrNumber,
    DieSize,
    Flag,
    Language,
    Many,
    Name,
    Named,
    Picture,
    Prose,
    Text,
    one_of,
)
from generator.content.model.steps import Step

PAPERS = ("letter", "a4")
# The interface fixes these two keys; their printed names are the game's own.
HP, MONEY = "hp", "money"
ARMOR = "armor"  # In a fight, a value with this key comes off each hit.
SLOTS, SLOTS_USED = "slots", "slots used"  # in a formula, unless the game has numbers of its own by these names
# The sections of a character sheet, in their usual columns and order.
TOP, SIDE, MAIN = "top", "side", "main"
USUAL_SECTIONS = {
    TOP: ("values",),
    SIDE: ("stats", "rolls"),
    MAIN: ("notes", "ranked", "attacks", "features", "options", "gear", "creatures", "creation"),
}
_HEADINGS = 'The headings of all kinds, such as spells, make up the one section "features".'
SectionName = Annotated[str, one_of(*chain(*USUAL_SECTIONS.values()), hint=_HEADINGS)]


class Value(Marked):
    """A number that is not a stat: hit points, money, armor. It starts at 0."""

    name: Name = about(REQUIRED, "What the sheet calls it.")
    text: Prose = about("", "A few words printed with it.")
    formula: Calculation | None = about(None, "Works it out from stats and other values.")
    most: Calculation | None = about(None, "It never goes over this number or formula, whatever is added.", "max")
    least: Calculation | None = about(None, "It never goes under this.", "min")
    prefix: Text = about("", "Printed before the number, such as $.")
    suffix: Text = about("", "Printed after the number, such as gp.")
    boxes: BoxCount = about(0, "Print it as this many tick boxes.")
    hidden: Flag = about(False, "Only for sums; never printed.")


class Kind(Part):
    """A kind of feature, such as a spell or a rank of skill."""

    name: Name = about(REQUIRED, "What one is called.")
    heading: Name = about("", "The sheet lists it under this heading. Kinds may share one.")
    text: Prose = about("", "The rule that all features of this kind share, for sheets and cards.")


class Variant(Marked):
    """An optional rule, turned on with --variant."""

    bare: ClassVar[str | None] = None

    text: Prose = about("", "What it changes. When it is on, sheets and the screen print this.")
    changes: Named[AsTyped] = about(dict, "What it replaces, such as `Club.damage: d6+4`.", "set")
    creation: Many[Step] = about((), "Steps done after the game's own.")

    def texts(self) -> Iterator[tuple[str, str]]:
        # What it sets is read where it is put, and may be the GM's.
        return ((field, text) for field, text in super().texts() if field != "changes")


class SheetSettings(Part):
    """How a character sheet is arranged, and what it shows beyond stats, values, features and items."""

    bare: ClassVar[str | None] = None

    rolls: Many[SheetRoll] = about((), "Rolls printed with their sums done.")
    attacks: Many[Entry] = about((), "Attacks that everyone has.")
    ranked: Name = about("", "A table printed whole, with each entry's rank and its total for every check.")
    text: Prose = about("", "Reminders, printed small at the foot.")
    current: Many[Name] = about(
        (), "Stats and values that are lost and regained, or `each stat`. They get a Now box beside their Max."
    )
    grid: Cells = about(
        0, "In a game without `slots`, this many cells for gear. In any game, named slots: `{Hands: 2, Pack: 6}`."
    )
    top: Many[SectionName] = about((), "The [sections](#the-sheet) that start the band beside the portrait.")
    side: Many[SectionName] = about((), "The sections that start the narrow column, from the top.")
    main: Many[SectionName] = about((), "The sections that start the wide column. Any not named stay where they were.")
    side_on: Annotated[str, one_of("left", "right")] = about("left", "Where the portrait and the narrow column are.")

    @property
    def named_slots(self) -> dict[str, int]:
        return self.grid if isinstance(self.grid, dict) else {}

    @property
    def cells(self) -> int:
        """How many cells the grid has, whether or not they are named."""
        return sum(self.grid.values()) if isinstance(self.grid, dict) else self.grid

    @cached_property
    def sections(self) -> dict[str, tuple[str, ...]]:
        """The names of the sections in each place on the sheet. No section is ever left out."""
        named = {*self.top, *self.side, *self.main}
        return {
            place: (*getattr(self, place), *(name for name in usual if name not in named))
            for place, usual in USUAL_SECTIONS.items()
        }

    @model_validator(mode="after")
    def _each_section_once(self) -> Self:
        named = [*self.top, *self.side, *self.main]
        if twice := next((name for name in named if named.count(name) > 1), None):
            fix = 'Name it once, under "top", "side" or "main".'
            raise Mistake(f'The section "{twice}" is on the sheet twice.', fix)
        return self


class Look(Part):
    """Colours, typefaces and pictures. Add style.css or a templates folder for more."""

    bare: ClassVar[str | None] = None

    ink: Colour = about("#1a1a1a", "The colour of text, by its English name or as a code.")
    accent: Colour = about("#24564b", "The second colour. Keep it dark, for black-and-white printers.")
    tint: Colour = about("#edf1ee", "A pale background.")
    display_font: Name = about("Alfa Slab One", "For titles: a bundled typeface, or a font file in the folder.")
    text_font: Name = about("Crimson Text", "For prose.")
    label_font: Name = about("Alegreya Sans", "For tables and labels, and for letters that the others lack.")
    cover: Picture = about("", "128 wide by 196 high, with the top third clear for the title.")
    cover_alt: Text = about("", "What the cover shows, for readers who cannot see it.")
    light_cover: Picture = about("", "The cover for --low-ink. Without it the cover is printed faint.")
    emblem: Picture = about("", "A square badge.")
    ornament: Picture = about("", "A wide, low divider.")
    corner: Picture = about("", "The top left corner of borders.")
    card_back: Picture = about("", "55 wide by 80 high.")


class Settings(Marked):
    """The keys of game.yaml: what the game is called, how it looks, and its rules."""

    bare: ClassVar[str | None] = None

    title: Name = about(REQUIRED, "The game's name.")
    subtitle: Text = about("", "Printed under the title.")
    tagline: Text = about("", "Printed at the foot of the cover.")
    author: Text = about("", "For the PDF's properties.")
    blurb: Prose = about("", "The back cover.")
    credits: Prose = about("", "Printed at the end of the book.")
    version: Text = about("", 'A line of the credits. "Version" is put before one that starts with a digit.')
    license: Prose = about("", "The last lines of the credits: what others may do with the game.")
    my_game: Flag = about(False, "`yes` prints no daggers, and no appendix of rulings and additions.")
    language: Language = about("en", "Sets hyphenation, and the language that the PDF declares.")
    paper: Annotated[str, one_of(*PAPERS)] = about("letter", "Used when --paper is not given.")
    dice: Many[DieSize] = about((6,), "The dice that players own. Tables are rolled with these.")
    look: Look = about(Look, "Colours, typefaces and pictures.")
    stats: Name = about("stats", "The table whose entries are the stats.")
    modifier: Calculation | None = about(
        None, "What a stat adds to a check, such as `(score - 10) // 2`. Not used when rolling under."
    )
    values: Named[Value] = about(dict, "Other numbers, by key. `hp` and `money` are known to every command.")
    numbers: Named[DiceOrNumber] = about(
        dict, "Numbers and dice of rules that no other key holds, by name. Prose prints one as `[[numbers.NAME]]`."
    )
    slots: Calculation | None = about(None, "Inventory slots, as a number or a formula. A `bonus` can add more.")
    only_best: Many[Name] = about(
        (), "Tags, tables or kinds whose bonuses do not add up: of all that a character has of each, the best counts."
    )
    kinds: Named[Kind] = about(dict, "The kinds of feature, by key.")
    tables: Named[TableSettings] = about(dict, "Settings for the tables in the other files, by name.")
    checks: Many[Check] = about((), "The checks. Attacks use the first.")
    creation: Many[Step] = about((), "The steps that make a character.")
    level_up: Many[Step] = about((), "The steps of each new level. Without any, the game has no levels.")
    variants: Named[Variant] = about(dict, "Optional rules, by name.")
    sheet: SheetSettings = about(SheetSettings, "The character sheet's arrangement, and more to print on it.")

"""A whole game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from generator.common.errors import Problem, errors_in, refuse
from generator.common.names import by_key, key, suggest
from generator.content.dice.die_ranges import TableDie
from generator.content.dice.rolls import Dice, spelled, with_minus
from generator.content.dice.stat_dice import StatDie
from generator.content.files.folder import GameFolder
from generator.content.files.gm_folders import PlayersFolder
from generator.content.lookup import Lookup, lookup_of
from generator.content.markdown.reference_syntax import REFERENCE, ROLL
from generator.content.model.adventures import Adventure
from generator.content.model.base import Part, fields_for
from generator.content.model.checks import Band, Check
from generator.content.model.entries import Entry, Table
from generator.content.model.labels import Labels
from generator.content.model.prose import BoldTerm, Chapter, Heading, Pack, Panel, Section
from generator.content.model.settings import MONEY, SLOTS, Kind, Settings, Value, Variant
from generator.content.model.steps import Step

USUAL_PLAYERS = 4


def band_named(check: Check, name: str) -> Band:
    return next(band for band in check.bands if key(band.name) == key(name))


@dataclass(frozen=True, eq=False)
class GmContent:
    """What only documents for the GM may show. A game's own tables, parts and lookup hold none of it."""

    tables: Mapping[str, Table] = field(default_factory=dict)
    screen: tuple[Panel, ...] = ()
    notes: tuple[Adventure, ...] = ()
    adventures: Mapping[str, Adventure] = field(default_factory=dict)  # by the name that its PDF gets
    in_pack: Adventure | None = None  # one of those
    # What is wrong in each adventure or note, if the game was loaded with those apart.
    problems: Mapping[Adventure, tuple[Problem, ...]] = field(default_factory=dict)

    def problems_of(self, adventures: Iterable[Adventure | None]) -> list[Problem]:
        return [problem for adventure in adventures if adventure for problem in self.problems.get(adventure, ())]

    def is_sound(self, adventure: Adventure) -> bool:
        return not errors_in(self.problems_of([adventure]))

    @cached_property
    def rolled_names(self) -> Mapping[str, str]:
        return names_of_rolls([*self.tables.values(), *self.notes, *self.adventures.values()])


@dataclass(frozen=True, eq=False)
class Game:
    """A game as its players may know it, unless it came from `for_gm`. The mappings are keyed by `names.key`."""

    folder: GameFolder
    settings: Settings
    tables: Mapping[str, Table]
    labels: Labels
    book: tuple[Chapter, ...] = ()
    pack: Pack | None = None
    gm: GmContent = field(default_factory=GmContent)
    screen: tuple[Panel, ...] = ()  # set by `for_gm`
    adventure: Adventure | None = None  # set by `for_gm`: the one that is being printed
    whole: "Game | None" = None  # if this leaves tables out: the game in which its references still mean something
    variants: tuple[str, ...] = ()  # the ones turned on
    # Set by the loader: it reads the game again, with what these variants replace.
    read_with: "Callable[[tuple[str, ...]], Game] | None" = None
    players: int = USUAL_PLAYERS  # how many it is being printed for, besides the GM
    warnings: tuple[Problem, ...] = ()
    held_back: Sequence[str] = ()  # notes on the Markdown files under `book` that are not in the book

    @property
    def name(self) -> str:
        return self.folder.path.name

    @cached_property
    def stats(self) -> Mapping[str, Entry]:
        table = self.tables.get(key(self.settings.stats))
        if not table:
            return {}
        return by_key((entry.name, entry) for entry in table.everything() if not (entry.wild or entry.options))

    @cached_property
    def largest_die(self) -> StatDie | None:
        """The die that stats stop at, or None unless a check or a step in game.yaml makes stats dice."""
        shared_out = (number for step in self.settings.creation for number in step.assign)
        if not any(isinstance(n, StatDie) for n in shared_out) and all(c.use != "die" for c in self.settings.checks):
            return None
        steps = (n for part in self.parts if isinstance(part, Step) for n in (*part.assign, part.most))
        bonuses = (n for part in self.parts if isinstance(part, Entry) for n in part.bonus.values())
        return max([StatDie.of(12), *(number for number in (*steps, *bonuses) if isinstance(number, StatDie))])

    @cached_property
    def values(self) -> Mapping[str, Value]:
        return by_key(self.settings.values.items())

    @cached_property
    def values_and_slots(self) -> Mapping[str, Value]:
        """The values as formulas and bonuses see them, to which inventory slots are one more."""
        if not self.settings.slots or SLOTS in self.stats:
            return self.values
        return {SLOTS: Value.model_construct(name=self.labels("slots"), formula=self.settings.slots), **self.values}

    def has_number(self, name: str) -> bool:
        """Say whether the game declares a stat or a value with this key."""
        return name in self.stats or name in self.values

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        return by_key(self.settings.kinds.items())

    @cached_property
    def sections(self) -> Mapping[str, Section]:
        """The book's sections and chapters, by name and as chapter/section. A section wins a shared name."""
        inside = [(chapter, section) for chapter in self.book for section in chapter.sections]
        named = [(part.name, part) for part in (*(section for _, section in inside), *self.book)]
        named += ((f"{chapter.name}/{section.name}", section) for chapter, section in inside)
        named += ((name, heading) for heading in self.headings for name in (heading.anchor, heading.name))
        return by_key(sorted(named, key=lambda pair: isinstance(pair[1], Heading)))

    @cached_property
    def headings(self) -> tuple[Heading, ...]:
        """The headings of the game's Markdown book."""
        return tuple(part for chapter in self.book for part in chapter.written if isinstance(part, Heading))

    @cached_property
    def anchored(self) -> Mapping[str, Heading | BoldTerm]:
        parts: list[Heading | BoldTerm] = [*self.headings, *(term for one in self.headings for term in one.terms)]
        return {part.anchor: part for part in parts}

    def named(self, name: str) -> list[Part]:
        """Return what has this name. A heading in Markdown counts only if the YAML declares nothing of that name."""
        found = self.lookup.named(name)
        if declared := [part for part in found if not isinstance(part, Heading)]:
            return declared
        if found:
            return found[:1]
        section = self.sections.get(key(name))
        return [section] if section else []

    @property
    def has_characters(self) -> bool:
        """Whether characters can be made, which is not so in a game that is only a book."""
        settings = self.settings
        has_stats = key(settings.stats) in self.tables or "stats" in settings.model_fields_set
        return bool(has_stats or settings.creation or settings.level_up or not self.book)

    def require_characters(self) -> None:
        if not self.has_characters:
            cause = f"{self.settings.title} is only a book so far: it has no stats, and no steps that make a character."
            fix = (
                "Its book, booklet and site can be printed. For more, add stats.yaml, and creation steps in game.yaml."
            )
            raise refuse(cause, fix)

    @cached_property
    def checks(self) -> Mapping[str, Check]:
        return by_key((check.name, check) for check in self.settings.checks)

    @cached_property
    def creation(self) -> tuple[Step, ...]:
        variants = by_key(self.settings.variants.items())
        return (
            *self.settings.creation,
            *(step for name in self.variants for step in variants[name].creation),
        )

    def variants_called(self, names: Iterable[str]) -> dict[str, Variant]:
        """Return those of the game's variants that have these names, in the order of game.yaml."""
        keys = set(map(key, names))
        return {name: variant for name, variant in self.settings.variants.items() if key(name) in keys}

    @cached_property
    def copied_details(self) -> set[tuple[str, str]]:
        """The details that an entry's steps copy from other entries, as the keys of what has each and of its label."""
        formulas = (step.formula for entry in self.lookup.entries for step in entry.then if step.formula)
        return {(key(subject), key(label)) for formula in formulas for subject, label in formula.details}

    @cached_property
    def lookup(self) -> Lookup:
        if self.whole:
            return self.whole.lookup
        return lookup_of(self.settings, tuple(self.tables.items()), self.book, self.adventure)

    @cached_property
    def for_players(self) -> "Game":
        folder = PlayersFolder.of(self.folder)
        return replace(self, folder=folder, gm=GmContent(), screen=(), adventure=None)

    def for_gm(self, adventure: Adventure | None = None) -> "Game":
        """Return the game with the GM's tables and screen, and with the adventure's own things if one is given."""
        own = by_key((table.name, table) for table in adventure.tables) if adventure else {}
        tables = {**self.tables, **self.gm.tables, **own}
        return replace(self, tables=tables, screen=self.gm.screen, adventure=adventure)

    @cached_property
    def gm_scopes(self) -> tuple["Game", ...]:
        """The game as the GM's tables know it, and as each note and adventure does."""
        return tuple(map(self.for_gm, (None, *self.gm.notes, *self.gm.adventures.values())))

    @cached_property
    def rolled_names(self) -> Mapping[str, str]:
        """What each name that an adventure gives to a roll is rolled on. The GM's tables may use any of them."""
        if self.adventure is None and self.gm.tables.keys().isdisjoint(self.tables):
            return {}
        unclaimed = {name: rolled for name, rolled in self.gm.rolled_names.items() if not self.lookup.named(name)}
        return unclaimed | names_of_rolls([self.adventure] if self.adventure else [])

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """Everything that the game's files declare."""
        roots = (self.settings, *self.tables.values(), *self.book, *self.screen, self.pack, self.adventure)
        return tuple(dict.fromkeys(part for root in roots if root for part in root.parts()))

    def with_variants(self, names: Iterable[str]) -> "Game":
        names = tuple(names)
        for name in names:
            if key(name) not in map(key, self.settings.variants):
                raise refuse(f'This game has no variant "{name}".', suggest(name, self.settings.variants))
        keys = tuple(dict.fromkeys(map(key, names)))
        if not keys or keys == self.variants:
            return self
        switched = self.variants_called({*keys} ^ {*self.variants}).values()
        if self.read_with and any(variant.changes for variant in switched):
            return replace(self.read_with(keys), variants=keys, players=self.players)
        return replace(self, variants=keys)

    def row_of(self, entry: Entry) -> str:
        """Return the entry's table and its place there, which stay the same when it is renamed."""
        table = self.tables.get(key(entry.table))
        names = [other.name for other in table.everything()] if table else []
        return f"{key(entry.table)}/{names.index(entry.name) if entry.name in names else entry.name}"

    def amount(self, number: float, value: str = MONEY) -> str:
        """Return the number as the game writes that value, such as $1,000 or 12 gp."""
        text = _in_digits(number, self.settings.language)
        if known := self.values.get(value):
            text = f"{known.prefix}{text}\xa0{known.suffix}".strip()
        return with_minus(text)

    def spell_out(self, dice: Dice | TableDie) -> str:
        if isinstance(dice, Dice):
            return dice.in_words(self.labels.words)
        return spelled(str(dice), self.labels("keep_highest"), self.labels("keep_lowest"), self.labels("die_letter"))


def typed_dice(parts: Iterable[Part]) -> Iterator[tuple[Part, str, Dice]]:
    """Yield the part, the field's name and the dice, for each field of these parts that holds dice."""
    held = ((part, name, getattr(part, name)) for part in parts for name in fields_for(type(part), Dice))
    return ((part, name, dice) for part, name, dice in held if isinstance(dice, Dice))


def names_of_rolls(roots: Iterable[Part]) -> dict[str, str]:
    """Return what each [[roll: … as NAME]] inside these parts is rolled on, by the key of its name."""
    texts = (text for root in roots for part in root.parts() for _, text in part.texts() if "[[" in text)
    rolls = (ROLL.fullmatch(inside.strip()) for text in texts for inside in REFERENCE.findall(text))
    return by_key((roll["name"], roll["on"]) for roll in rolls if roll and roll["name"])


def _in_digits(number: float, language: str) -> str:
    # Small whole numbers are alike in every language, so most runs skip the import.
    if isinstance(number, int) and abs(number) < 1000:
        return str(number)
    from babel import localedata, numbers

    locale = next(filter(localedata.exists, (language.replace("-", "_"), language.partition("-")[0], "en")))
    digits = numbers.format_decimal(number, "#,##0" if isinstance(number, int) else "#,##0.00", locale)
    return digits.replace("\u202f", "\xa0")  # few typefaces have the narrow space

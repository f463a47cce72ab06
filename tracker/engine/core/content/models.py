"""What GMs write in files. Each system extends these models with tables and fields of its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, cast, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, model_validator

from tracker.engine.core.content.fields import (
    Aim,
    Amount,
    Few,
    Name,
    Notes,
    OneLine,
    OneOrMore,
    Positive,
    Ref,
    Roller,
    Side,
    Spelled,
    refs_in,
)
from tracker.engine.core.content.gear import GearRef
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.words import fold, unknown


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class MisplacedKey:
    """Stands in for the value of a key that does not belong, so that its error can say why."""

    complaint: str


class Model(BaseModel):
    """A table in a file. Keys match however they are cased or spaced; an unknown one is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, serialize_by_alias=True, allow_inf_nan=False
    )
    #: Other words for keys, such as `{"colour": "color"}`.
    SYNONYMS: ClassVar[Mapping[str, str]] = {}

    @classmethod
    @cache
    def spellings(cls) -> dict[str, str]:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        return {fold(word): key for word, key in [*cls.SYNONYMS.items(), *zip(keys, keys, strict=True)]}

    @classmethod
    def expand(cls, written: dict[str, Any], linker: Any) -> dict[str, Any]:
        """A chance to fill in what the table leaves to another, before its keys are read."""
        return written

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, written: Any, info: ValidationInfo) -> Any:
        if not isinstance(written, dict):
            return written
        spellings = cls.spellings()
        table: dict[str, Any] = {}
        for word, value in cls.expand(written, info.context).items():
            key = spellings.get(fold(word))
            if key is None:
                table[word] = MisplacedKey(unknown("key", word, spellings.values()))
            elif key in table:
                table[f"{word} "] = MisplacedKey(f'"{key}" is given twice. Keep one.')
            else:
                table[key] = value
        return table

    def written(self) -> dict[str, Any]:
        """This table as a file would hold it."""
        return self.model_dump(mode="json", exclude_defaults=True, exclude_none=True)


class Entry(Model):
    """One thing in a content table, under its id."""

    #: Whether naming an entry that no file has is enough to make one, with every key at its default.
    IMPLIED: ClassVar[Literal["quietly", "with a warning"] | None] = None
    #: Words that stand where its ids do, and so may be what an unknown one was meant to be.
    RESERVED: ClassVar[tuple[str, ...]] = ()

    name: Name = Field("", description="As it is shown. It defaults to the id, in title case.")
    description: Notes = Field("", description="Flavour, or what it is for.")

    def faults(self, content: Any) -> Iterable[str]:
        """Errors that show only once everything that it refers to is at hand."""
        return ()

    def warnings(self, content: Any) -> Iterable[str]:
        return ()


class StartsWith(Model):
    hp: Amount | None = Field(None, description="HP as the fight opens, if not the maximum.")


class FighterSpec(Entry):
    """A fighter as an encounter, a party or the bestiary writes it."""

    #: The keys that `equip` changes before a fight. Each is a Ref or a list of them.
    GEAR: ClassVar[tuple[str, ...]] = ()

    from_: Annotated[str, Ref("bestiary")] | None = Field(
        None, alias="from", description="A bestiary entry to start from. Keys given here override it."
    )
    side: Side | None = Field(None, description="Whom it fights for.")
    count: int = Field(1, ge=1, le=MAX_FIGHTERS, description="How many, numbered from 1.")
    hidden: bool = Field(False, description="Kept from the players.")
    alias: Name = Field("", description="What the players call it, until `reveal FIGHTER name`.")
    portrait: OneLine = Field("", description="A PNG, JPEG or WebP for the players' pages, under content/.")
    dice: Roller = Field("app", description="Whether the app rolls for it, or asks what real dice show.")
    starts_with: StartsWith | None = None
    pattern: Sequence[Sequence[str]] = ()
    aims: Aim | None = Field(
        None, description="Whom the app aims it at. An enemy spreads its attacks, unless this says otherwise."
    )
    notes: Notes = Field("", description="For the GM's eyes only.")

    @classmethod
    def expand(cls, written: dict[str, Any], linker: Any) -> dict[str, Any]:
        expanded: dict[str, Any] = linker.inherit(written) if linker else written
        return expanded

    @classmethod
    def gear_table(cls, slot: str) -> str:
        """The table whose entries fit one of the GEAR keys."""
        field = cls.model_fields[slot]
        return next(refs_in([*field.metadata, field.annotation])).table

    @classmethod
    def holds_several(cls, slot: str) -> bool:
        return get_origin(cls.model_fields[slot].annotation) in (list, tuple)


class Party(Entry):
    fighters: Sequence[FighterSpec] = ()

    def faults(self, content: Any) -> Iterable[str]:
        for spec in self.fighters:
            yield from (f"{spec.name}: {fault}" for fault in spec.faults(content))
            if not spec.name:
                yield 'Give each fighter a "name", or a "from".'

    def warnings(self, content: Any) -> Iterable[str]:
        return (f"{spec.name}: {warning}" for spec in self.fighters for warning in spec.warnings(content))


class Rules(Model):
    """The switches of an encounter's `[rules]` table. The rules screen shows each description."""

    wounds: Annotated[Literal["heal", "carry"], Spelled("setting")] = Field(
        "heal", description="Whether a party's wounds heal as the fight ends, or carry over to the next."
    )


class Cue(Model):
    round: Positive = Field(description="The round in which it is shown.")
    text: Notes = Field(description="What the GM is told.")


class Script(Entry):
    """An encounter's own sentences, which have no owner. The log gives its name as their cause."""

    effects: Annotated[list[OneLine], Few] = []


class Wave(Model):
    """Those who arrive once the enemies before them have fallen."""

    name: Name = Field("", description="What it is called as it arrives.")
    fighters: Sequence[FighterSpec] = ()


class Encounter(Model):
    """An encounter file, less its content tables."""

    name: Name = Field("", description="What the fight is called, on the start screen and in its saves.")
    system: str = "clash"
    description: Notes = Field("", description="Shown to the GM before the fight starts.")
    party: Annotated[str, Ref("parties")] | None = Field(None, description="A party to bring in.")
    fighters: Sequence[FighterSpec] = ()
    waves: Sequence[Wave] = ()
    rules: Rules = Field(default_factory=Rules)
    rewards: Annotated[list[Annotated[str, GearRef()]], Few, OneOrMore] = Field(
        [], description="Cards, Key Pages or gear that the GM is offered for the party when it wins."
    )
    effects: Annotated[list[OneLine], Few, OneOrMore] = Field(
        [], description='What happens by itself, in sentences like "[Round 3] Summon 2 Paper Dolls".'
    )
    cues: list[Cue] = Field([], description="Notes that the log shows to the GM as a round begins.")

    def script(self) -> Script:
        return Script.model_construct(name=self.name or "The encounter", effects=self.effects)

    def features(self) -> list[tuple[str, str]]:
        """What a sentence may name in it besides fighters, each after its kind."""
        return []

    def entries(self) -> list[tuple[str, Entry]]:
        """What it holds that has sentences of its own, each after its place."""
        return []

    def everyone(self) -> list[FighterSpec]:
        """Its own fighters and those of its waves."""
        return [*self.fighters, *(spec for wave in self.waves for spec in wave.fighters)]


@dataclass(eq=False, repr=False)
class Verdict:
    """Whether the engine runs a sentence, or only reminds the GM of it."""

    text: str
    automatic: bool
    find_hint: Callable[[], str] = str
    #: The entries that it names, as (table, id).
    mentions: tuple[tuple[str, str], ...] = ()
    #: Looks for automatic wordings that mean the same, which takes a moment.
    rewordings: Callable[[], tuple[str, ...]] = tuple
    #: Gives an automatic sentence in the app's own wording.
    reads_as: Callable[[], str | None] = lambda: None
    #: Gives the table and the name of an entry that is all that it lacks to be automatic.
    find_unknown_name: Callable[[], tuple[str, str] | None] = lambda: None

    @cached_property
    def unknown_name(self) -> tuple[str, str] | None:
        return self.find_unknown_name()

    @cached_property
    def hint(self) -> str | None:
        return self.find_hint() or None


#: No table, but sentences name its members as they do entries. Each has its name for an id.
FIGHTERS = "fighters"
#: Gives the names in a table, by id.
Catalog = Callable[[str], Mapping[str, str]]
Reader = Callable[[Entry], Iterable[Verdict]]


class Content(Model):
    """The content that one fight uses. A subclass adds tables: fields of `dict[str, SomeEntry]`."""

    bestiary: Mapping[str, FighterSpec] = {}
    parties: Mapping[str, Party] = {}
    #: How each fighter in this fight was written, so that another like it can be added.
    roster: Sequence[FighterSpec] = ()
    script: Script | None = None
    #: The fighters that its sentences name.
    named: Annotated[list[Name], Few] = []
    #: What else of the encounter a sentence may name, each after its kind, such as "clocks".
    features: list[tuple[Name, Name]] = []
    #: Whether each sentence was automatic when it came in. A reminder stays one in later releases.
    sentences: dict[str, bool] = {}

    @classmethod
    @cache
    def tables(cls) -> dict[str, type[Entry]]:
        """The model of each table's entries."""
        shapes = {name: field.annotation for name, field in cls.model_fields.items()}
        values = {name: get_args(shape)[-1] for name, shape in shapes.items() if get_origin(shape) is dict}
        return {name: kind for name, kind in values.items() if issubclass(kind, Entry)}

    @classmethod
    def reader(cls, catalog: Catalog) -> Reader:
        """Judges the sentences of entries, given what there is for them to name."""
        return lambda entry: ()

    def table(self, name: str) -> Mapping[str, Any]:
        entries: Mapping[str, Any] = getattr(self, name)
        return entries

    def names(self, table: str) -> dict[str, str]:
        if table == FIGHTERS:
            return {name: name for name in self.named}
        if not hasattr(self, table):
            return {name: name for kind, name in self.features if kind == table}
        return {id: entry.name for id, entry in self.table(table).items()}

    def extended(self, **changes: Any) -> Self:
        """A copy with other tables. Unlike `model_copy`, it leaves cached properties behind."""
        kept = {name: getattr(self, name) for name in type(self).model_fields}
        return cast("Self", type(self).model_construct(**kept | changes))

"""The shape of the house rules. Their default values are in defaults.yaml."""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import islice
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)

from rules.game import rule_values as v
from rules.game.rule_values import key_of
from rules.game.table_ranges import Order, numbered
from rules.text import limits
from rules.text.tidying import fold, tidy

K = TypeVar("K")
V = TypeVar("V")
_ENTRIES_AT_ONCE = 10


def _name(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise ValueError(f"A name can have {limits.NAME_LENGTH} characters.")
    return tidy(name).lower().replace("_", " ")


def _typable(name: str) -> str:
    if not re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,5}", name):
        raise ValueError("Players will type this name, so it must be one to six plain words.")
    return name


def _until_too_many_faults(entries: object, validate: ValidatorFunctionWrapHandler) -> Any:
    """Validate a few entries at a time, since pydantic would make an error for every fault."""
    if not isinstance(entries, dict) or len(entries) <= _ENTRIES_AT_ONCE:
        return validate(entries)
    valid, faulty, faults = {}, {}, 0
    remaining = iter(entries.items())
    while some := dict(islice(remaining, _ENTRIES_AT_ONCE)):
        try:
            valid.update(validate(some))
        except ValidationError as error:
            faulty.update(some)
            faults += error.error_count()
            if faults >= limits.RULE_FAULTS:
                break
    return validate(faulty) if faulty else valid


Entries = Annotated[dict[K, V], WrapValidator(_until_too_many_faults)]
Name = Annotated[str, AfterValidator(_name)]
Term = Annotated[Name, AfterValidator(_typable)]


class Section(BaseModel):
    """A mapping with fixed keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    # The key that a bare value stands for, so that `bard: [listen]` needs no `abilities:`.
    shorthand: ClassVar[str | None] = None
    # The keys that players may know. Any other is a secret of one game's GMs.
    open_keys: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return {cls.shorthand: written} if cls.shorthand else written
        spelled = {key_of(key).replace(" ", "_"): value for key, value in written.items()}
        if len(spelled) > limits.RULE_FAULTS:
            unknown = [key for key in spelled if key not in cls.model_fields]
            for key in unknown[limits.RULE_FAULTS :]:
                del spelled[key]  # enough are left to refuse the file
        return spelled


class TaskOrSave(Section):
    """What a task or a save is rolled against: a class's row if there is one, else an attribute."""

    shorthand = "attribute"
    open_keys: ClassVar[tuple[str, ...]] = ("attribute", "scores", "dice", "roll")
    attribute: v.WordOrNone = None
    scores: Entries[Term, v.Row] = {}
    dice: v.WordOrNone = None
    roll: Annotated[str, v.one_of("usual", "at_most", "under", "at_least")] = "usual"


class Task(TaskOrSave):
    """Something that can be checked by name."""

    open_keys = (*TaskOrSave.open_keys, "armor", "expert", "blind", "ability_of")
    armor: v.Flag = False
    expert: v.Flag = False
    blind: v.Flag = False
    ability_of: v.Names = ()


class ClassOrRace(Section):
    shorthand = "abilities"
    open_keys = ("abilities", "spells")
    abilities: v.Names = ()
    spells: v.Spells = "no"


class CareRow(Section):
    """A row of the failure table."""

    time: v.Duration
    results: v.Results


class FinesseTask(Section):
    """Something whose failures are rolled on the failure table."""

    open_keys = ("check", "dice")
    check: v.WordOrNone = None
    dice: v.WordOrNone = None
    outcomes: Entries[v.SymbolKey, v.Sentence]


class Finesse(Section):
    """The failure table and what uses it."""

    open_keys = ("dice", "player_sees", "stiff_needs_oil", "ease_after", "tasks")
    dice: v.Word
    player_sees: Annotated[str, v.one_of("check", "nothing")]
    stiff_needs_oil: v.Flag
    ease_after: v.DurationOrNever = None
    table: Entries[Term, CareRow]
    tasks: Entries[Term, FinesseTask]


class ClockRules(Section):
    """The price of time in a dungeon."""

    open_keys = ("turn", "lights", "rest_after", "ask_gm_over")
    turn: v.Duration
    lights: Entries[Term, v.Turns] = {}
    rest_after: v.TurnsOrNever = None
    wandering_every: v.TurnsOrNever = None
    wandering_chance: v.Chance
    wandering_table: v.WordOrNone = None
    ask_gm_over: v.DurationOrNever = None


class Combat(Section):
    """How blows land, and what monsters are made of."""

    attacks: Annotated[str, v.one_of("against_ac", "always_hit", "checks")]
    naturals: v.Flag
    bare_ac: Annotated[str, v.one_of("either", "ascending")]
    armor_class: Entries[Term, v.Modifier] = {}
    shield: v.Modifier
    usual_damage: v.Notation
    damage: Entries[Term, v.Notation] = {}
    missiles: v.Names = ()
    modifiers: v.RowOrNone = None
    melee: v.WordOrNone = None
    aim: v.WordOrNone = None
    hardiness: v.WordOrNone = None
    wounds: v.WordOrNone = None
    monster_die: v.Die
    monster_bonus: v.Row
    plus_is_a_die: v.Flag
    monster_saves: v.Row
    monsters_save_as: v.WordOrNone = None
    morale_dice: v.Notation
    morale: v.Score
    morale_save: v.WordOrNone = None
    xp: v.RowOrNone = None
    xp_with_plus: v.RowOrNone = None
    xp_for_each_more: v.Amount
    xp_for_gold: v.Amount
    retainer_share: v.Percent
    open_keys = (
        *("attacks", "naturals", "bare_ac", "armor_class", "shield", "usual_damage", "damage"),
        *("missiles", "modifiers", "melee", "aim", "hardiness", "wounds", "monster_die"),
        *("monster_bonus", "plus_is_a_die", "monster_saves", "monsters_save_as", "morale_dice"),
        *("morale", "morale_save", "xp", "xp_with_plus", "xp_for_each_more", "xp_for_gold"),
        "retainer_share",
    )


class Advancement(Section):
    """What a class gains with its levels."""

    open_keys = ("also", "attack", "hit_die", "hit_dice", "xp")
    also: v.Names = ()
    attack: v.RowOrNone = None
    hit_die: v.Die = 6
    hit_dice: v.HitDice = None
    xp: v.RowOrNone = None


class RandomTable(Section):
    """Entries by the totals that give them."""

    shorthand = "entries"
    public: v.Flag = False
    dice: v.WordOrNone = None
    entries: Entries[str, v.Sentence]

    @field_validator("entries", mode="before")
    @classmethod
    def _number_a_list(cls, entries: object, so_far: ValidationInfo) -> object:
        if isinstance(entries, list) and all(isinstance(entry, str) for entry in entries):
            return numbered(entries, so_far.data.get("dice"))
        return (
            {str(place): it for place, it in enumerate(entries, 1)}
            if isinstance(entries, list)
            else entries
        )

    @cached_property
    def order(self) -> Order:
        return Order.of(self.entries)


class HouseRules(Section):
    """Everything that a game can decide."""

    open_keys = (
        *("preset", "credit", "replaces", "contest", "stalemate", "own_dice", "show_odds"),
        *("check_dice", "save_dice", "level_bonus", "saves_add_level", "foe_hit_dice", "naturals"),
        *("ties_succeed", "weapon_damage", "first_level_spells", "initiative", "attributes"),
        *("attribute_dice", "agility", "armor", "ladder", "specialist_scores", "tasks", "classes"),
        *("races", "saves", "other_names", "weapons", "finesse", "clock"),
        *("combat", "advancement"),
    )
    preset: v.WordOrNone = None
    credit: v.SentenceOrNone = None
    replaces: v.Names = ()
    contest: Annotated[str, v.one_of("margin", "higher_score", "higher_roll", "lower_roll")]
    stalemate: Annotated[str, v.one_of("roll_on", "pause")]
    check_dice: v.Word
    save_dice: v.Word
    level_bonus: Annotated[str, v.one_of("abilities", "always", "never")]
    saves_add_level: v.Flag = True
    foe_hit_dice: Annotated[str, v.one_of("all", "above_level", "none")] = "all"
    naturals: v.NaturalsOrFlag
    ties_succeed: v.Flag
    own_dice: v.Flag
    show_odds: v.Flag
    weapon_damage: Annotated[str, v.one_of("flat", "by_size")]
    first_level_spells: v.Flag
    initiative: Annotated[str, v.one_of("side", "each")]
    attributes: Annotated[v.Names, AfterValidator(lambda names: tuple(map(_typable, names)))]
    attribute_dice: v.Notation
    agility: v.WordOrNone = None
    armor: Entries[Term, v.Modifier] = {}
    ladder: Entries[Term, v.D6Count] = {}
    specialist_scores: Entries[v.Score, v.SpecialistBase] = {}
    tasks: Entries[Term, Task] = {}
    classes: Entries[Term, ClassOrRace] = {}
    races: Entries[Term, ClassOrRace] = {}
    saves: Entries[Term, TaskOrSave] = {}
    other_names: Entries[Name, v.Names] = {}
    weapons: Entries[Term, Annotated[str, v.one_of("small", "medium", "large")]] = {}
    finesse: Finesse
    clock: ClockRules
    combat: Combat
    advancement: Entries[Term, Advancement] = {}
    tables: Entries[Name, RandomTable] = {}
    monsters: Entries[Name, v.Sentence] = {}

    @cached_property
    def named(self) -> dict[str, dict[str, str]]:
        """For each kind of name, map every folded spelling to the name itself."""
        kinds: dict[str, Collection[str]] = {
            "attribute": self.attributes,
            "task": self.tasks,
            "class": self.classes,
            "race": self.races,
            "threat": self.saves,
            "armor": self.armor,
            "rung": self.ladder,
            "care": self.finesse.table,
            "finesse": self.finesse.tasks,
        }
        others = {fold(name): names for name, names in self.other_names.items()}
        for short, long in v.USUAL_ATTRIBUTES.items():
            if short in self.attributes:
                others[short] = (long, *others.get(short, ()))
        return {
            kind: {other: name for name in names for other in others.get(fold(name), ())}
            | {fold(name): name for name in names}
            for kind, names in kinds.items()
        }

    @cached_property
    def specialists(self) -> dict[str, list[str]]:
        """For each task, list the classes and races whose ability it is."""
        found: dict[str, dict[str, None]] = {task: {} for task in self.tasks}
        for name, entry in (self.classes | self.races).items():
            for ability in entry.abilities:
                if task := self.named["task"].get(ability):
                    found[task][name] = None
        owners = self.named["class"] | self.named["race"]
        for task, about in self.tasks.items():
            own = (*about.ability_of, *map(fold, about.scores))
            found[task] |= {owners[name]: None for name in own if name in owners}
        return {task: list(names) for task, names in found.items()}

    @property
    def spellings(self) -> list[tuple[str, str, str]]:
        """List every (kind, spelling, name)."""
        named = self.named.items()
        return [(kind, spelling, name) for kind, names in named for spelling, name in names.items()]

    def attribute_of(self, rolled: TaskOrSave | None) -> str | None:
        return self.named["attribute"].get(rolled.attribute or "") if rolled else None

    def checked_task(self, finesse_task: str) -> str | None:
        """Name the task that a finesse task rolls."""
        return self.named["task"].get(self.finesse.tasks[finesse_task].check or fold(finesse_task))

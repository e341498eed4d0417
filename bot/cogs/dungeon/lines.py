"""The words of /turn."""

from dataclasses import replace

from rules.game.house_rules import HouseRules
from rules.text import limits
from rules.text.durations import spoken
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import closest, counted, did_you_mean
from rules.words.grammar import Grammar, grammar
from rules.words.kinds import Flag, Number, Time, Typed
from rules.words.names import Name, Quoted
from rules.words.slots import slot

_HAVENS = ("town", "village", "city", "inn", "tavern", "home", "safety")
_SAFE = (
    *(
        f"{link} {article}{it}"
        for it in _HAVENS
        for link in ("in", "at")
        for article in ("", "the ", "a ", "an ")
    ),
    *("town", "safe", "safely"),
    *(
        f"{no} {it}"
        for no in ("no", "without")
        for it in ("wandering", "wandering monsters", "monsters", "encounters")
    ),
)


@grammar("label", own_words="turn turns next more x pass passes later for", is_always_public=True)
class Stretch(Grammar):
    """Time that the GM lets pass."""

    seconds: int | None = slot(Time())
    is_a_rest: bool = slot(Flag("rest", "rests", "resting"))
    is_safe: bool = slot(Flag(*_SAFE))  # spent where no monster wanders

    def turns(self, rules: HouseRules) -> int:
        turn = rules.clock.turn
        turns, spare = divmod(turn if self.seconds is None else self.seconds, turn)
        if spare:
            near = (
                Offer(replace(self, seconds=it * turn).plain(), counted(it, "turn"))
                for it in (turns, turns + 1)
                if it
            )
            raise Refusal(f"That is not a whole number of turns, each of {spoken(turn)}.", *near)
        return limits.within(
            turns, limits.TURNS_IN_TOWN if self.is_safe else limits.TURNS, "The number of turns"
        )


@grammar("label", own_words="light put new another a an the my i x", is_always_public=True)
class LightLine(Grammar):
    name: str | None = slot(Name(lambda scope: scope.rules.clock.lights, may_be_new=False))
    # How many are lit, or which is put out.
    number: int | None = slot(Number(range(1, limits.LIGHTS + 1), "The number of lights"))
    is_put_out: bool = slot(Flag("out", "douse", "extinguish", "snuff", "off"))
    seconds: int | None = slot(Typed("duration", write=spoken), after=("", "for"))

    def light(self, rules: HouseRules) -> str:
        lights = rules.clock.lights
        name = self.name or next(iter(lights), "")
        seconds = self.seconds or (self.number or 0) * rules.clock.turn
        as_a_timer = TimerLine(name=name, seconds=seconds)
        timer = [Offer(as_a_timer.plain(), "Make it a timer", "turn timer")] if seconds else []
        if name not in lights:
            guess = closest(name, lights)
            offers = (
                Offer(replace(self, name=Quoted(it)).plain(), it, quiet=True)
                for it in ([guess] if guess else list(lights)[:5])
            )
            raise Refusal(f"What do you light? {did_you_mean(name, lights)}", *timer, *offers)
        if self.seconds:
            raise Refusal(
                "A light lasts as long as the house rules say. A timer can differ.", *timer
            )
        return str(name)


@grammar(own_words="timer", is_always_public=True)
class TimerLine(Grammar):
    name: str | None = slot(Name())
    seconds: int | None = slot(
        Time(), after=("", "for", "in", "lasts", "lasts for"), before=("", "of")
    )
    is_ended: bool = slot(Flag("off", "out", "end", "ends", "stop", "cancel"))

    def name_and_turns(self, rules: HouseRules) -> tuple[str, int]:
        if not self.name or (self.seconds is None and not self.is_ended):
            raise Refusal("Give the timer a name, and its turns or time.", Offer("bless 6"))
        if self.seconds is None:
            return str(self.name), 0
        turns = -(-self.seconds // rules.clock.turn)
        return str(self.name), limits.within(turns, limits.TURNS, "The number of turns")

"""Random attempts, rulings, level-ups and restarts, against a model written from the post alone."""

from contextlib import ExitStack

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.support.databases import new_table
from tests.support.table import FACE, FAIL, PASS

ROGUES = st.sampled_from(["ann", "bob"])
KINDS = {"gate": "iron", "hatch": "iron", "vault": "brass"}
RESULTS = st.sampled_from(["success", "+", "+", "0", "0", "X"])


class Dungeon(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.table = self.stack.enter_context(new_table())
        self.levels = {"ann": 1, "bob": 1}
        self.states = dict.fromkeys(KINDS, "locked") | {"pit": "armed"}
        self.stumped = {}  # (rogue, lock) -> (level, time)
        self.opened = []  # (rogue, lock, time)
        self.unsettled = []  # (thing, rogue, level, time, result), oldest first
        self.known_to = {}  # thing -> the one rogue who knows how it stands
        self.met = set()
        self.time = 0
        for rogue in self.levels:
            self.table(f"/char new {rogue}, thief 1, dex 9", by=rogue)
        for lock, kind in KINDS.items():
            self.table(f"/lock add {lock} kind {kind}")
        self.table("/trap add pit damage 1d6")

    def teardown(self):
        self.stack.close()

    def may_try(self, rogue, thing):
        if any(waiting[0] == thing for waiting in self.unsettled):
            return False
        if self.states[thing] not in ("locked", "stiff", "armed"):
            return False
        if (rogue, thing) not in self.stumped:
            return True
        level, when = self.stumped[rogue, thing]
        learned = (
            who == rogue and KINDS[lock] == KINDS[thing] and time > when
            for who, lock, time in self.opened
        )
        return self.levels[rogue] > level or any(learned)

    def happen(self, thing, rogue, level, time, result):
        if thing == "pit":
            self.states[thing] = {"success": "disarmed", "+": "jammed"}.get(result, "sprung")
        elif result == "0":
            self.stumped[rogue, thing] = level, time
        else:
            self.states[thing] = {"success": "open", "+": "stiff", "X": "jammed"}[result]
            self.opened += [(rogue, thing, time)] * (result == "success")

    @rule(rogue=ROGUES, thing=st.sampled_from([*KINDS, "pit"]), result=RESULTS, blind=st.booleans())
    def attempt(self, rogue, thing, result, blind):
        line = f"/{'disarm' if thing == 'pit' else 'pick'} {thing} careful {'blind' * blind}"
        heard = self.table.type(
            line, *(PASS if result == "success" else [*FAIL, FACE[result]]), by=rogue
        )
        if not self.may_try(rogue, thing):
            knower = self.known_to.get(thing)
            assert heard.ok != (knower == rogue or (knower is None and thing in self.met))
            if heard.ok:
                assert heard.result["waiting"]
                self.table("/press Refuse")
            return
        assert heard.ok
        self.met |= set() if blind else {thing}
        self.known_to[thing] = rogue if blind else None
        if self.states[thing] == "stiff" and result != "success":
            result = "X"
        assert heard.result["failure"] == (None if result == "success" else result)
        self.time += 1
        attempt = (thing, rogue, self.levels[rogue], self.time, result)
        if result == "success" and not blind:
            self.happen(*attempt)
        else:
            self.unsettled.append(attempt)

    @precondition(lambda self: self.unsettled)
    @rule(
        how=st.sampled_from(["Reveal", "Whisper", "Done"]),
        edit=st.none() | RESULTS,
        pick=st.integers(0, 3),
    )
    def settle(self, how, edit, pick):
        place = pick % len(self.unsettled)
        *attempt, result = self.unsettled.pop(-1 - place)
        self.table("/gm inbox")
        self.table(f"/press {place + 1}")
        if edit:
            self.table(f"/press Edit {edit}")
        self.table(f"/press {how}")
        self.happen(*attempt, edit or result)
        if how != "Done":
            self.known_to[attempt[0]] = attempt[1] if how == "Whisper" else None

    @rule(rogue=ROGUES)
    def level_up(self, rogue):
        self.table("/char levelup", by=rogue)
        self.levels[rogue] += 1

    @rule()
    def restart(self):
        self.table.restart()

    @invariant()
    def the_gm_sees_the_models_states(self):
        listed = self.table("/lock list").text + self.table("/trap list").text
        assert all(f"{thing}: {state}" in listed for thing, state in self.states.items())


TestDungeon = Dungeon.TestCase
TestDungeon.settings = settings(max_examples=25, stateful_step_count=30)

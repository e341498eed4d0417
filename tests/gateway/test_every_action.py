"""Every command, button, menu and form, through Discord's front end, with the longest names.

A script of commands is played, and each button or menu that comes up is used until its action has
worked. The list comes from the declarations, so a new action fails here until a line leads to it.
"""

import logging

from simcord.components import walk_components

from bot.core.declarations import ACTIONS, COMMANDS
from bot.gateway.payloads import action_in, discord_length
from rules.text.limits import NAME_LENGTH
from tests.support.table import FAIL

BUTTON, MENU, TEXT_BOX = 2, 3, 4
CLOSED_DMS = 50007


def longest(start):
    return f"{start}{'o' * NAME_LENGTH}"[:NAME_LENGTH]


ROGUE, FIGHTER, SPARE, CLASS, TASK, SAVE, TABLE, CHEST, GATE, PIT, BAT, GAME, MACRO = map(
    longest, ["Pe", "Jo", "Sp", "cl", "ta", "sa", "tb", "ch", "ga", "pi", "ba", "Ke", "ma"]
)
DRAGONS = longest("lair " + "🐉" * 9)  # each of which Discord counts twice
RULES = f"""
stalemate: pause
tasks: {{{TASK}: {{attribute: dex}}}}
saves: {{{SAVE}: con}}
classes: {{{CLASS}: {{abilities: [{TASK}, pick locks, disarm traps]}}}}
tables:
  {DRAGONS}: [a rat]
  {TABLE}: ["2 {BAT} HD 1, AC 7"]
clock: {{wandering_table: {TABLE}}}
"""
PARTY = "name,dex\n" + "".join(f"{longest(f'N{letter}')},9\n" for letter in "abcdefghijklmnopqrstu")

# Who types it, the command, its option, and any faces to load. @name is a member or a role.
SCRIPT = [
    ("pete", "check", "dex 12 vs"),
    ("gm", "gm claim", None),
    ("gm", "rules import", ("rules.yaml", RULES.encode())),
    ("pete", "char new", f'"{ROGUE}", {CLASS} 4, str 9 dex 12 wis 9 con 10 cha 9, hp 90'),
    ("joe", "char new", f'"{FIGHTER}", fighter 4, str 14 dex 12 con 10, hp 90'),
    ("pete", "char show", None),
    ("pete", "char set", "wis 10"),
    ("pete", "undo", None),
    ("pete", "char set", "afraid of geese"),
    ("pete", "char levelup", f'"{ROGUE}"'),
    ("pete", "check", "dex 12 vs 2hd chian"),
    ("pete", "check", f"{TASK} blind"),
    ("pete", "save", SAVE),
    ("pete", "odds", "3d6 <= 10"),
    ("pete", "macro save", f"{MACRO} d6"),
    ("pete", "macro list", None),
    ("pete", "roll", "d6"),
    ("pete", "macro delete", MACRO),
    ("pete", "damage", "sword"),
    ("pete", "contest", "str vs str 9", 20, 20),
    ("pete", "contest", "str vs @joe"),
    ("gm", "call", f"save {SAVE}"),
    ("gm", "roll", "d6 blind"),
    ("gm", "whisper", "@joe the idol blinks"),
    ("gm", "lock add", f'"{CHEST}"'),
    ("gm", "lock set", f'"{CHEST}" easy'),
    ("gm", "lock show", f'"{CHEST}"'),
    ("gm", "trap add", f'"{CHEST}" damage 1d6 save {SAVE}'),
    ("gm", "trap add", f'"{PIT}" damage 1d6 save {SAVE}'),
    ("gm", "trap set", f'"{PIT}" easy'),
    *(
        ("gm", f"{kind} add", f'"{longest(it)}"')
        for kind in ("lock", "trap")
        for it in "bdefghjklm"
    ),
    ("gm", "lock list", None),
    ("gm", "trap list", None),
    ("pete", "pick", f'"{GATE}" careful'),
    ("joe", "pick", "hatch careful"),
    ("pete", "check", "find traps floor"),
    ("pete", "disarm", f'"{CHEST}" careful', *FAIL),
    ("pete", "pick", f'"{CHEST}" careful', *FAIL),
    ("pete", "attempt", "disguise patient"),
    ("gm", "fail", "lock careful"),
    ("gm", "trap spring", f'"{PIT}" on @joe'),
    ("gm", "trap remove", f'"{PIT}"'),
    ("gm", "lock remove", f'"{longest("b")}"'),
    ("gm", "gm inbox", None),
    ("gm", "turn next", "2", 1),
    ("gm", "turn rest", None),
    ("pete", "turn light", "torch"),
    ("pete", "turn timer", f"{longest('bl')} 6"),
    ("pete", "turn show", None),
    ("gm", "turn reset", None),
    ("gm", "table", TABLE),
    ("gm", "fight", f"2 {BAT} HD 1, AC 7, hp 50"),
    ("pete", "attack", "ac 6"),
    ("gm", "init", longest("ra")),
    ("gm", "award", "60 gp"),
    ("gm", "hp", "@joe -1"),
    ("pete", "party", None),
    ("pete", "log show", None),
    ("pete", "log export", None),
    ("pete", "luck", None),
    ("pete", "help", None),
    ("gm", "rules table", DRAGONS),
    ("gm", "rules table", None),
    ("gm", "rules show", None),
    ("gm", "rules set", "contest higher_score"),
    ("gm", "rules export", None),
    ("gm", "rules undo", None),
    ("joe", "char import", ("party.csv", PARTY.encode())),
    ("joe", "char list", None),
    ("joe", "char export", None),
    ("joe", "char roll", f'"{SPARE}"'),
    ("joe", "char use", f'"{FIGHTER}"'),
    ("joe", "char delete", f'"{SPARE}"'),
    ("gm", "start", None),
    ("gm", "rules reset", None),
    ("gm", "game new", GAME),
    ("gm", "game list", None),
    ("gm", "game delete", GAME),
    ("gm", "game bind", "default"),
    ("gm", "gm add", "@pete"),
    ("gm", "gm remove", "@pete"),
    ("gm", "gm role", "@managers"),
    ("gm", "gm channel", "@channel"),
    ("pete", "privacy policy", None),
    ("pete", "privacy export", None),
    ("pete", "privacy erase", None),
]
# What is typed into a form's boxes, in order, where they cannot be left as they are.
TYPED_INTO = {
    "start rolled": [longest("Ro")],
    "start entered": [longest("En"), "str 9"],
    "edited line": ["dex 13"],
    "table row typed": ["a bat"],
    "table pasted": [longest("pa"), "1 peat\n2 eel"],
}


class Explorer:
    """Types commands, and uses each control that leads to an action not yet seen to work."""

    def __init__(self, server, monkeypatch):
        self.server = server
        self.worked = []  # the action of each request that was not refused
        self.used = set()  # each action that a control has led to, with the kind of control
        runner = server.env.bot.dispatcher.runner
        run = runner.run

        async def watched(request, *more):
            reply = await run(request, *more)
            self.worked += [request.action] if reply.ok else []
            return reply

        monkeypatch.setattr(runner, "run", watched)

    async def play(self, who, name, given, *faces):
        """Type a line, and again for as long as its controls lead somewhere new."""
        while True:
            known, before = len(self.used), self._messages()
            self.server.dice.load(*faces)
            options = {} if given is None else {COMMANDS[name].option: self._value(name, given)}
            result = await getattr(self.server, who).slash(self.server.channel, name, **options)
            self._check(result, pressed=None)
            await self._explore(before)
            if len(self.used) == known:
                return

    def _value(self, name, given):
        if COMMANDS[name].option == "words":
            return given.replace("@joe", self.server.joe.mention)
        return given if COMMANDS[name].option == "file" else getattr(self.server, given[1:])

    def _messages(self):
        """Map each state of each message to the people who can use it, the GM first."""
        found, server = {}, self.server
        for member in (server.gm, server.pete, server.joe):
            for user, messages in (
                (member, server.channel.history(viewer=member)),
                (member.user, server.dms(member)),
            ):
                for it in messages:
                    found.setdefault((it.id, it.edited_at), []).append((user, it))
        return found

    async def _explore(self, before):
        for key, viewers in self._messages().items():
            if key not in before:
                await self._use_controls(viewers)

    async def _use_controls(self, viewers):
        message = viewers[0][1]
        for control, value in self._controls(message):
            action, _ = action_in({"custom_id": value})
            way = action, control["type"]
            for user, _ in viewers:
                if way in self.used or (control, value) not in self._controls(message):
                    break
                before, earlier = self._messages(), len(self.worked)
                await self._use(user, message, control, value)
                if action in self.worked[earlier:]:
                    self.used.add(way)
                await self._explore(before)

    def _controls(self, message):
        """List a message's buttons and options as it now is, each with the id that it sends."""
        stored = self.server.env.backend.get_message(message.channel.id, message.id)
        found = []
        for it in walk_components(stored.components):
            if it["type"] == BUTTON:
                found.append((it, it["custom_id"]))
            elif it["type"] == MENU:
                found += ((it, option["value"]) for option in it["options"])
        assert all(discord_length(sent) <= 100 for _, sent in found)
        return found

    async def _use(self, user, message, control, value):
        if control["type"] == MENU:
            result = await user.select(message, [value], custom_id=control["custom_id"])
            assert result.response.id == message.id, "a pick must update its menu"
        else:
            result = await user.click(message, custom_id=value)
        if result.modal:
            result = await user.submit_modal(result, self._answers(result.modal))
        self._check(result, message)

    def _answers(self, modal):
        typed, answers = list(TYPED_INTO.get(action_in(modal)[0], ())), {}
        for field in (it["component"] for it in modal["components"]):
            if field["type"] == TEXT_BOX:
                answer = typed.pop(0) if typed else field.get("value") or ""
            else:
                answer = [max((it["value"] for it in field["options"]), key=len)]
            answers[field["custom_id"]] = answer
        return answers

    def _check(self, result, pressed):
        assert result.acknowledged
        answers = [it for it in (result.response, *result.followups) if it]
        if (pressed and pressed.flags.ephemeral) or result.ephemeral:
            assert all(it.ephemeral for it in answers), "a public message hangs from a private one"


async def test_every_action_works_within_discords_limits(unclaimed, monkeypatch, caplog):
    server = unclaimed
    monkeypatch.setattr("bot.gateway.throttle._MOST", 10_000)
    closed = f"/channels/{server.joe.user.dm_channel.id}/messages"
    server.env.inject_error("POST", closed, status=403, code=CLOSED_DMS, times=None)
    explorer = Explorer(server, monkeypatch)
    for line in SCRIPT:
        await explorer.play(*line)
        faults = [it.getMessage() for it in caplog.records if it.levelno >= logging.WARNING]
        expected = (f"code {CLOSED_DMS}", "it cannot be sent.")
        assert [it for it in faults if not it.endswith(expected)] == [], line
    assert set(ACTIONS) - set(explorer.worked) == set()

"""Random play, from the declarations: undoing N actions gives the state from before them."""

from contextlib import ExitStack

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule
from sqlalchemy import select

from bot.core.declarations import COMMANDS
from bot.storage.schema import metadata
from tests.support.databases import new_table

# What /undo leaves alone, by design.
NEVER_UNDONE = ("undo", "gm ", "game ", "rules ", "privacy ", "start")
ONLY_READ = ("odds", "log ", "help", "luck", "char export")
EXAMPLES = [
    f"/{name} {words}"
    for name, command in COMMANDS.items()
    if not name.startswith(NEVER_UNDONE + ONLY_READ)
    for words in command.examples
]
# Lines that meet in the prepared game, and those of the commands that have no example.
MORE = [
    "/pick door careful", "/pick vault door 20 min", "/disarm oak chest reckless blind",
    "/check find traps oak chest", "/check search 3 hours", "/trap spring oak chest on Pete",
    "/whisper @pete psst", "/whisper psst", "/contest str vs @pete", "/char set Pete, dead",
    "/char set Pete @joe", "/char delete Joe", "/gm inbox", "/attack",
    "/attack ghouls on Pete", "/hp ghouls -1d6", "/fight end", "/award 90 gp",
]  # fmt: skip
BOOKKEEPING = ("log", "journal", "handled", "facts", "outbox")


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.table = table = self.stack.enter_context(new_table())
        table.party()("/hp Pete =9")
        for line in ("/lock add vault door", "/trap add oak chest damage 1d6 save poison"):
            table(line)
        self.buttons = table("/fight 3 ghouls hd 2 ac 6 1d3/1d3/1d6 ml 9").buttons
        self.states = [self.state()]

    def teardown(self):
        self.undo(len(self.states))
        self.stack.close()

    def state(self):
        """Read everything but the log, and its like: lines behind buttons and noted results."""
        with self.table.database.reading() as db:
            rows = {
                name: db.execute(select(it)).all()
                for name, it in metadata.tables.items()
                if name not in BOOKKEEPING
            }
        rows["cards"] = [it for it in rows["cards"] if it.kind != "Prompt"]
        rows["secrets"] = [it for it in rows["secrets"] if it.secret.settled != "noted"]
        return {name: sorted(map(str, found)) for name, found in rows.items()}

    def newest(self):
        journal = metadata.tables["journal"]
        with self.table.database.reading() as db:
            return db.scalar(select(journal.c.id).order_by(journal.c.number.desc()).limit(1))

    def act(self, line, who):
        before = self.newest()
        heard = self.table.type(line, by=who)
        self.buttons = [*heard.buttons, *self.buttons][:12]
        if self.newest() == before:
            assert self.state() == self.states[-1], line
        else:
            self.states.append(self.state())

    @rule(
        line=st.sampled_from(EXAMPLES) | st.sampled_from(MORE), who=st.sampled_from(["gm", "pete"])
    )
    def type_a_command(self, line, who):
        self.act(line, who)

    @rule(place=st.integers(0, 11), who=st.sampled_from(["gm", "gm", "pete"]))
    def press_a_button(self, place, who):
        label = self.buttons[place % len(self.buttons)]
        self.act(f"/press {label} X; So." if label == "Edit" else f"/press {label}", who)

    @rule()
    def restart(self):
        self.table.restart()

    @precondition(lambda self: len(self.states) > 3)
    @rule(count=st.integers(1, 3))
    def undo(self, count):
        for _ in range(min(count, len(self.states) - 1)):
            self.table("/undo")
            self.table("/press Undo")
            self.states.pop()
            assert self.state() == self.states[-1]


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=20, stateful_step_count=40)

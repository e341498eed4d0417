"""Acting on `which_thing`: loading the thing or asking about it, and storing its new names."""

from dataclasses import replace

from bot.cogs.locks import gm_view, view
from bot.cogs.secrets.petitions import NeedsTheGm
from bot.core.context import Context
from bot.storage import things
from rules.game.line import Line
from rules.game.locks import Thing
from rules.text.errors import Refusal
from rules.text.names import name_key
from rules.words.thing_names import Known, mention_in, numbered
from rules.words.which_thing import A_NEW_ONE, AskTheGm, AskThePlayer, Found, New, which_thing

_TOPIC = "thing"
_LIKELY_SHOWN, _MOST_OFFERED = 3, 25


def find(context: Context, line: Line, known: list[Known], is_another: bool) -> tuple[Thing, Found]:
    """Return the thing that a player means, or raise a question for them or for the GM."""
    mention = mention_in(line.name)
    match which_thing(mention, known, is_another, context.request.gm_said.get(_TOPIC)):
        case Found() as found:
            return _stored(context, found.key), found
        case New(called, takes_over):
            taken = {thing.key for thing in things.known(context.db, context.game)}
            new = Thing(numbered(mention.name, taken))
            return new, Found(new.key, called, takes_over)
        case AskThePlayer(public_names):
            raise view.which_one(line, mention.name, public_names)
        case AskTheGm() as choices:
            raise question(context, mention.name, choices)


def question(context: Context, words: str, choices: AskTheGm, warning: str = "") -> NeedsTheGm:
    answers = [(key, _stored(context, key).name) for key in choices.keys[:_MOST_OFFERED]]
    answers.insert(_LIKELY_SHOWN, (A_NEW_ONE, "A new one"))
    text = gm_view.which_is(words, warning, has_more=len(choices.keys) > _MOST_OFFERED)
    return NeedsTheGm(_TOPIC, text, dict(answers))


def _stored(context: Context, key: str) -> Thing:
    if not (thing := things.find(context.db, context.game, key)):
        raise Refusal("That lock or trap has been removed.")
    return thing


def name_it(context: Context, thing: Thing, found: Found, in_public: bool) -> Thing:
    """Return a thing with the words of a try among its names, and take them from any other."""
    if not (in_public or found.by_gm):
        return thing
    thing = thing.also_called(found.called, in_public)
    if not found.takes_over:
        return thing
    key = name_key(found.takes_over)
    for other in things.known(context.db, context.game):
        if other.key != thing.key and key in other.players_keys:
            old = _stored(context, other.key)
            kept = tuple(name for name in old.nicknames or () if name != key)
            name = f"{old.public_name} 1" if other.public_key == key else old.public_name
            things.save(context.db, context.game, replace(old, nicknames=kept, public_name=name))
    return thing.also_called(found.takes_over, in_public=False)

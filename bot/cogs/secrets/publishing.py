"""Publishing a roll. Only this module logs one, and decides who sees what of it.

A roll has two accounts. The whole one is for a public roll, for the GMs, and for a player's own
hidden roll. The bare one has the result, but no label, notes or working, and no name that is a
GM's. It is all that a player ever gets of a hidden roll that a GM worded or took part in, even once
it is revealed.

A feature need give only the whole account, and the bare one is then made here from its totals. To
tell more, a feature words both, or gives a finding, which the GM reads before Reveal says it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.cogs.secrets import gm_mail, view
from bot.cogs.secrets.inbox import gm_button
from bot.cogs.secrets.rolls import Account, GmPart, Roll, Sight
from bot.cogs.secrets.settling import gm_copy
from bot.core.actor import THE_GM, Actor
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.core.reply import CALLER, TABLE, Audience, Message, Player
from bot.storage import secrets
from bot.storage.records import Entry, Secret
from rules.dice.parser import without_labels
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import listed
from rules.text.values import frozen


@frozen
class Published:
    """The messages that a roll causes, and its hidden result if it has one."""

    for_players: tuple[Message, ...]
    for_gms: tuple[Message, ...] = ()
    secret: Secret | None = None
    headlines: tuple[str, str] | None = None  # for a hidden call's result: the whole, and as told

    @property
    def messages(self) -> tuple[Message, ...]:
        return self.for_players + self.for_gms


def publish(context: Context, roll: Roll) -> Published:
    """Log a roll, store what is hidden of it, and address each account to those who may see it."""
    context.count_as_rolled()
    is_own_affair = not (roll.call or roll.readers or roll.news)
    if roll.secrecy and context.is_gm and is_own_affair:
        roll = replace(roll, secrecy="gm only")  # a GM rolls behind the screen
    whole = _at(Sight(tuple(actor.name for actor in roll.rollers), words=True), roll)
    if roll.secrecy:
        published = _hidden(context, roll, whole)
    else:
        published = _public(context, roll, whole)
    if roll.gm_part:
        _log(context, roll, [replace(entry, visibility="gm") for entry in roll.gm_part.entries])
    return published


def _log(context: Context, roll: Roll, entries: Sequence[Entry]) -> None:
    """Log some entries, each with the ids of those whom it names."""
    if roll.others or len(roll.rollers) > 1 or any(it.is_npc for it in roll.rollers):
        entries = [replace(it, involves=" ".join(_ids_in(it, roll.named))) for it in entries]
    context.note(*entries)


def _ids_in(entry: Entry, actors: Sequence[Actor]) -> list[str]:
    words = f"{entry.who}\n{entry.summary}"
    return [each for it in actors if it.name[: limits.NAME_SHOWN - 1] in words for each in it.ids]


def publish_call(context: Context, rolls: Sequence[Roll], heading: str) -> tuple[Message, ...]:
    """Publish some rolls for one call. If they are hidden, they share one hidden result."""
    published = [publish(context, roll) for roll in rolls]
    if headlines := [it.headlines for it in published if it.headlines]:
        _store_with_call(context, rolls, heading, headlines)
    return tuple(message for it in published for message in it.for_players)


def _at(sight: Sight, roll: Roll) -> Account:
    if callable(roll.account):
        return roll.account(sight)
    return roll.account if sight.words else _only_the_totals(roll.account, sight)


def _only_the_totals(whole: Account, sight: Sight) -> Account:
    who = listed(dict.fromkeys(sight.names)) or THE_GM
    entries = tuple(
        Entry(it.player, who, it.command, "", dice=without_labels(it.dice), total=it.total)
        for it in whole.entries
    )
    text = view.totals(who, [it.total for it in entries])
    return Account(typed(who), text, entries, view.ROLLED_BLIND, headline=text)


def _public(context: Context, roll: Roll, whole: Account) -> Published:
    entries = [replace(it, call=roll.call) for it in whole.entries] if roll.call else whole.entries
    _log(context, roll, entries)
    if roll.call and not roll.has_own_message:
        return Published(())
    text = lines(whole.text, roll.news)
    message = Message(TABLE, text, whole.tone, roll.buttons, brief=whole.brief)
    if not (part := roll.gm_part):
        return Published((message,))

    secret = _store(context, roll, part, whole)
    message = _with_gm_button(context, message, part.is_expected)
    if secret.settled and not part.is_news:
        return Published((message,), (), secret)
    return Published((message,), (gm_mail.result(context, secret, part.is_expected),), secret)


def _hidden(context: Context, roll: Roll, whole: Account) -> Published:
    readers = (context.person.id,) if roll.readers is None else roll.readers
    if not context.game_if_any:
        return _hidden_without_a_game(context, roll, whole)

    author = roll.author or context.person.id
    is_gms = [it.is_npc or it.player in context.gms for it in roll.rollers]
    names = (THE_GM if hide else it.name for it, hide in zip(roll.rollers, is_gms, strict=True))
    bare = _at(Sight(tuple(names), words=False), roll)
    # A roll with no roller, such as morale, is the GM's even if a player's blow caused it.
    holds_gm_secrets = roll.by_gm or author in context.gms or any(is_gms) or not roll.rollers
    lesser = bare if holds_gm_secrets else None  # what Reveal tells, where that is not the whole

    def sees_the_whole(reader: str) -> bool:
        is_theirs = roll.secrecy == "private" or reader == author
        return reader in context.gms or (is_theirs and not holds_gm_secrets)

    accounts = {reader: whole if sees_the_whole(reader) else bare for reader in readers}
    if roll.secrecy == "private":
        _log_hidden(context, roll, whole, accounts, set(filter(sees_the_whole, readers)))
    else:
        _log_hidden(context, roll, whole, {}, set())
    if roll.call:
        headlines = whole.headline, (lesser or whole).headline
        return Published(_answers(context, roll, accounts), headlines=headlines)
    secret = _store(context, roll, roll.gm_part or GmPart(), whole, lesser)
    if roll.secrecy == "gm only":
        is_news = bool(roll.gm_part and roll.gm_part.is_news)
        return Published((), _gm_only(context, secret, readers, is_news), secret)
    for_players = (*_answers(context, roll, accounts), *_notices(context, roll))
    return Published(for_players, (gm_mail.result(context, secret, is_expected=True),), secret)


def _hidden_without_a_game(context: Context, roll: Roll, whole: Account) -> Published:
    if roll.secrecy != "private":
        raise Refusal("A blind roll needs a game with a GM, in a server that has added rollunder.")
    accounts = {context.person.id: whole}
    _log_hidden(context, roll, whole, accounts, set(accounts))
    return Published(_answers(context, roll, accounts))


def _log_hidden(
    context: Context, roll: Roll, whole: Account, seen: dict[str, Account], saw_all: set[str]
) -> None:
    """Log the whole for the GMs, and for each reader of a private roll what they were shown."""
    entries = []
    for entry in whole.entries:
        visibility: Literal["player", "gm"] = "player" if entry.player in saw_all else "gm"
        entries.append(replace(entry, visibility=visibility, d20s=None, call=roll.call))
    for reader, account in seen.items():
        own = [entry for entry in account.entries if entry.player == reader]
        if reader not in context.gms and not (own and reader in saw_all):
            for entry in own or account.entries:
                entries.append(replace(entry, player=reader, visibility="copy", d20s=None))
    _log(context, roll, entries)


def _store(
    context: Context, roll: Roll, part: GmPart, whole: Account, lesser: Account | None = None
) -> Secret:
    """Keep a hidden result. `lesser` is what players are told of it, if not the whole."""
    people = [actor.player for actor in roll.rollers if actor.player]
    players = [person for person in people if person not in context.gms]
    waits = roll.secrecy == "blind" if part.needs_settling is None else part.needs_settling
    told_roll = lesser.text if lesser else None
    if part.finding:
        told_roll = lines(part.finding, (lesser or whole).title if roll.rollers else "")
    preview = [view.reveal_says(part.finding)] if part.finding not in ("", whole.text) else []
    secret = Secret(
        id=context.new_id(),
        game=context.game,
        source=roll.call or context.request.id,
        channel=context.place.channel,
        player=next(iter(players or people), None),
        title=whole.title,
        roll=whole.text,
        roll_was_hidden=bool(roll.secrecy),
        asides=(*part.asides, *preview),
        verdict=part.verdict,
        settled=None if waits else "noted",
        at=context.now,
        told_title=lesser.title if lesser else None,
        told_roll=told_roll,
        headline=whole.headline,
        is_shared=len(roll.rollers) > 1 or bool(roll.call),
        buttons=part.buttons,
        things=part.things,
        involves=tuple(each for it in roll.named for each in it.ids),
    )
    secrets.add(context.db, secret)
    return secret


def _store_with_call(
    context: Context, rolls: Sequence[Roll], heading: str, headlines: list[tuple[str, str]]
) -> None:
    """Add lines to the one hidden result that a call's rolls share."""
    roll, ids = rolls[0], (each for it in rolls for actor in it.named for each in actor.ids)
    earlier = secrets.inbox(context.db, context.game, roll.call or "", 1, 0)
    if not (earlier and earlier[0].is_open and earlier[0].is_shared):
        empty = Account(heading, heading, (), headline="Everyone's rolls")
        earlier = [_store(context, replace(roll, rollers=()), GmPart(), empty)]
    secret, (whole, told) = earlier[0], zip(*headlines, strict=True)
    secret = replace(
        secret,
        roll=lines(secret.roll, *whole),
        told_roll=lines(secret.told_roll or secret.roll, *told),
        involves=None if secret.involves is None else (*secret.involves, *ids),
    )
    secrets.save(context.db, secret)


def _gm_only(
    context: Context, secret: Secret, readers: tuple[str, ...], is_news: bool
) -> tuple[Message, ...]:
    if context.person.id in readers:
        return gm_mail.with_other_gms(context, gm_copy(secret))
    is_worth_sending = is_news or not secret.settled
    return (gm_mail.result(context, secret, is_expected=False),) if is_worth_sending else ()


def _answers(context: Context, roll: Roll, accounts: dict[str, Account]) -> tuple[Message, ...]:
    """Answer in private, because Discord shows a command's words under a public answer."""
    messages = []
    for reader, account in accounts.items():
        to: Audience = CALLER if reader == context.person.id else Player(reader)
        if roll.secrecy == "private" and (to == CALLER or reader not in context.gms):
            unsent = None if to == CALLER else Message(TABLE, view.see_the_log(reader), "warning")
            text, tone = account.text, account.tone
            messages.append(Message(to, text, tone, brief=account.brief, fallback=unsent))
        elif to == CALLER and not roll.call:
            messages.append(Message(to, account.blind_text, "secret"))
    return tuple(messages)


def _notices(context: Context, roll: Roll) -> tuple[Message, ...]:
    """Tell the table that a hidden roll was made."""
    is_own = [actor.player for actor in roll.rollers] == [context.person.id] and not context.is_gm
    who = roll.rollers[0].name if is_own else context.person.name
    text = lines(roll.notice or view.made_a_roll(who, str(roll.secrecy)), roll.news)
    return (_with_gm_button(context, Message(TABLE, text, "secret"), is_expected=True),)


def _with_gm_button(context: Context, message: Message, is_expected: bool) -> Message:
    text = lines(message.text, view.NO_GM if is_expected and not context.gms else "")
    return replace(message, text=text, controls=(*message.controls, gm_button(context.request.id)))

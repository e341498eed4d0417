"""What the lexer looks for in a line. A grammar works this out from its slots."""

from rules.text.values import frozen


@frozen
class Takes:
    """The words that mean something to one command. All others are prose."""

    kinds: tuple[str, ...] = ()  # of vocabulary; a name that two kinds share goes to the earlier
    name: str = ""  # of the kind of roll, where the passes over a check differ by that
    secrecy: bool = False
    roller: bool = False  # "as NAME"
    mention: bool = False
    is_a_sheet: bool = False
    is_always_public: bool = False  # so a word that asks for secrecy is asked about
    names_a_thing: bool = False  # its first prose is a name, and not a label

"""Each person's latest lines, for autocomplete. They are kept in memory, and only for them."""

from threading import Lock

from cachetools import LRUCache

_MOST_PEOPLE, _MOST_LINES, _LONGEST = 5_000, 20, 100


class RecentLines:
    def __init__(self) -> None:
        # By person: the game, the command and the words of each, the newest last.
        self._lines: LRUCache[str, dict[tuple[str | None, str, str], None]] = LRUCache(_MOST_PEOPLE)
        self._lock = Lock()

    def add(self, person: str, game: str | None, command: str, words: str) -> None:
        if not words or len(words) > _LONGEST or "<" in words:  # a choice cannot show a mention
            return
        with self._lock:
            lines = self._lines.setdefault(person, {})
            lines.pop((game, command, words), None)
            lines[game, command, words] = None
            if len(lines) > _MOST_LINES:
                del lines[next(iter(lines))]

    def of(self, person: str, game: str | None, command: str) -> list[str]:
        with self._lock:
            lines = list(self._lines.get(person, ()))
        return [words for *key, words in reversed(lines) if key == [game, command]]

    def forget(self, person: str) -> None:
        with self._lock:
            self._lines.pop(person, None)

"""Outputs that say who wrote them."""

import re
from collections.abc import Iterable, Sequence

from vaglio.domain.grid import Scope
from vaglio.domain.rounds import Clue, Item

_KNOWN_MAKERS = (
    "chatgpt",
    "openai",
    "gpt-3",
    "gpt-4",
    "gpt-5",
    "deepl",
    "google translate",
    "google traduttore",
    "anthropic",
    "claude",
    "gemini",
    "mistral",
    "qwen",
    "copilot",
    "deepseek",
)
# As a system's name these are everyday words, which betray nothing in a text.
_EVERYDAY = re.compile(
    r"human[eo]?|uman[oa]|mensch|humain|manual[e]?|original[e]?|reference|riferimento|referenz"
    r"|base|baseline|standard|system|sistema|model|modello|machine|expert|esperto|output|corpus"
    r"|test|text|testo|texte|plain|simple|semplice|short|breve|long|first|second|primo|secondo"
    r"|uno|due|tre|one|two|old|new|nuovo|nuova|final|finale|data|dati|[\d\W_]+|.{0,2}"
)


class Names:
    """Finds the names of a round's systems, of well-known engines, and of `others`."""

    def __init__(self, items: Sequence[Item], others: Iterable[str] = ()) -> None:
        own = {run.system.lower() for item in items for run in item.runs}
        names = {name for name in own if not _EVERYDAY.fullmatch(name)}
        self._patterns = []
        for name in sorted(names.union(_KNOWN_MAKERS, map(str.lower, others))):
            if parts := re.findall(r"[^\W\d_]+|\d+", name):
                end = r"(?![^\W\d_])" if parts[-1].isalpha() else r"(?!\d)"
                spelt = r"(?<!\w)" + r"[\W_]?".join(parts) + end
                self._patterns.append((parts[0], re.compile(spelt, re.IGNORECASE)))

    def first_in(self, text: str, unless_in: str = "") -> str | None:
        lowered = text.lower()
        for start, pattern in self._patterns:
            found = start in lowered and pattern.search(text)
            if found and not pattern.search(unless_in):
                return found[0]
        return None


def named_outputs(items: Sequence[Item]) -> list[Clue]:
    """Where an output names a system and its original does not."""
    names = Names(items)
    has_segments = any(item.scope == Scope.SEGMENT for item in items)
    return [
        Clue(run.system, "/".join(filter(None, item.original)), name)
        for item in items
        if not (has_segments and item.scope == Scope.DOCUMENT)
        if (name := names.first_in(item.output, item.source))
        for run in item.runs
    ]

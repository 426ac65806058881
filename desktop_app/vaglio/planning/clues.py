"""Outputs that say who wrote them."""

import re
from collections.abc import Sequence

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


def named_outputs(items: Sequence[Item]) -> list[Clue]:
    """Where an output names a system and its original does not."""
    systems = {run.system.lower() for item in items for run in item.runs}
    names = sorted({name for name in systems if not _EVERYDAY.fullmatch(name)}.union(_KNOWN_MAKERS))
    patterns = {}
    for name in names:
        parts = re.findall(r"[^\W\d_]+|\d+", name)
        spelt = r"[\W_]?".join(parts) + (r"(?![^\W\d_])" if parts[-1].isalpha() else r"(?!\d)")
        patterns[name] = parts[0], re.compile(rf"(?<!\w){spelt}", re.IGNORECASE)
    clues = []
    has_segments = any(item.scope == Scope.SEGMENT for item in items)
    for item in items:
        if has_segments and item.scope == Scope.DOCUMENT:
            continue
        lowered = item.output.lower()
        for start, pattern in patterns.values():
            found = start in lowered and pattern.search(item.output)
            if found and not pattern.search(item.source):
                place = "/".join(filter(None, item.original))
                clues += [Clue(run.system, place, found[0]) for run in item.runs]
                break
    return clues

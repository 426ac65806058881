"""Counting sentences, words and letters. docs/readability.md states the rules."""

import re
import struct
import unicodedata

from vaglio.domain.readability import Counts, WordList
from vaglio.text.counts import words_in
from vaglio.text.sentences import is_list_mark, sentences
from vaglio.text.vocabulary import Vocabulary

_ITALIAN = re.compile(r"di|che|e|è|per|non|sono|gli|dei|degli|[dn]ell[aeo']|nel|all[ae']|dal|più")
_FOREIGN = re.compile(
    r"der|die|das|und|ist|von|den|zu|mit|nicht|eine?|wird|für|de|les|des|et|est|du|une|pour|dans"
    r"|que|the|of|and|to|is|that|for|with|el|los|y"
)
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?['’ʼ]?")
# A text's counts are added as one whole number, which is much faster than field by field.
_PACKED = struct.Struct(f"<{len(Counts._fields)}I")


class TextCounter(dict[str, int]):
    """Remembers each token's counts, so that a word is lemmatised once."""

    def __init__(self, word_list: WordList | None) -> None:
        self._vocabulary = Vocabulary(word_list.words) if word_list else None

    def __missing__(self, token: str) -> int:
        words = words_in(unicodedata.normalize("NFC", token))
        cores = [core[0].lower().replace("’", "'") for core in map(_CORE.search, words) if core]
        looked_up = listed = 0
        if self._vocabulary:
            spelt = [core for core in cores if not any(map(str.isdigit, core))]
            looked_up, listed = len(spelt), sum(core in self._vocabulary for core in spelt)
        counts = Counts(
            words=len(words),
            letters=sum(map(str.isalnum, "".join(words))),
            looked_up=looked_up,
            listed=listed,
            italian=sum(bool(_ITALIAN.fullmatch(core)) for core in cores),
            foreign=sum(bool(_FOREIGN.fullmatch(core)) for core in cores),
        )
        self[token] = packed = int.from_bytes(_PACKED.pack(*counts), "little")
        return packed

    def count(self, text: str) -> Counts:
        packed = 0
        for sentence in sentences(text):
            tokens = sentence.lstrip("#").split()
            is_marked = len(tokens) > 1 and is_list_mark(tokens[0])
            if own := sum(map(self.__getitem__, tokens[is_marked:])):
                packed += own + 1  # Sentences are the lowest field.
        return Counts._make(_PACKED.unpack(packed.to_bytes(_PACKED.size, "little")))

"""Text to sentences."""

from collections.abc import Sequence
from functools import cached_property

from tkg.language.disambiguation import settle
from tkg.language.gazetteer import Gazetteer
from tkg.language.lexicon import Lexicon
from tkg.language.markup import plain
from tkg.language.proper_names import join_names
from tkg.language.scanner import Scanner
from tkg.language.sentences import Sentence
from tkg.language.span import Span
from tkg.language.spelling import Speller
from tkg.language.tokens import tokenize

_SENTENCE_ENDS = frozenset(".!?\n")
_ABBREVIATED = frozenset({"inc", "ltd", "co", "corp", "jr", "sr", "vs", "etc", "no"})


class Parser:
    """Reads text, given the names and the relations that it may mention."""

    def __init__(self, names: Gazetteer, lexicon: Lexicon) -> None:
        self._names = names
        self._lexicon = lexicon
        self._scanner = Scanner(lexicon, names)

    @cached_property
    def _speller(self) -> Speller:
        entries = self._lexicon.entries
        nouns = (key for key, entry in entries.items() if any(each.form == "noun" for each in entry.wordings))
        return Speller(" ".join(nouns).split(), " ".join(entries).split())

    def sentences(self, text: str, *, mend_slips: bool = False) -> list[Sentence]:
        readable = plain(text)
        tokens = tokenize(readable)
        spans = self._scanner.scan(readable, tokens)
        if mend_slips and (unread := {span.start for span in spans if "unread" in span.cues}):
            mended = [self._speller.corrected(token) if token.start in unread else token for token in tokens]
            spans = spans if mended == tokens else self._scanner.scan(readable, mended)
        spans = join_names(spans, self._names)
        found = [Sentence([])]
        for at, span in enumerate(spans):
            if span.word not in _SENTENCE_ENDS:
                found[-1].spans.append(span)
            elif not _is_abbreviation_dot(spans, at):
                found[-1].has_question_mark |= span.word == "?"
                if found[-1].spans:
                    found.append(Sentence([]))
        for sentence in found:
            settle(sentence.spans)
        return [sentence for sentence in found if sentence.spans]


def _is_abbreviation_dot(spans: Sequence[Span], at: int) -> bool:
    if spans[at].word != "." or at == 0 or at + 1 == len(spans):
        return False
    last_word, following = spans[at - 1].word.rpartition(" ")[2], spans[at + 1]
    if not spans[at - 1].is_name or not (len(last_word) == 1 or last_word in _ABBREVIATED):
        return False
    return not following.text[0].isupper() or following.has("role", "modifier")

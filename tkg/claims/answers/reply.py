"""A reply as it is read: without its reasoning, and only once."""

from functools import cached_property

from tkg.claims.answers.ties import clauses_of
from tkg.claims.claim import Said
from tkg.language.markup import without_reasoning
from tkg.language.order import ORDER_CUES
from tkg.language.sentences import Clause, Sentence
from tkg.language.span import first_with, words_in
from tkg.linking.reader import Reader
from tkg.linking.statements import Statement

_SHORT = 300


class Reply:
    def __init__(self, reader: Reader, text: str) -> None:
        self.text = without_reasoning(text)
        self._reader = reader

    @classmethod
    def of(cls, reader: Reader, sentences: list[Sentence]) -> "Reply":
        reply = cls(reader, " ".join(sentence.text for sentence in sentences))
        reply.sentences = sentences
        return reply

    @cached_property
    def sentences(self) -> list[Sentence]:
        return self._reader.sentences(self.text)

    @cached_property
    def clauses(self) -> list[Clause]:
        return clauses_of(self.sentences)

    @property
    def names(self) -> list[str]:
        return [span.text for sentence in self.sentences for span in sentence.spans if span.is_name]

    @property
    def date_words(self) -> set[str]:
        return words_in(span for sentence in self.sentences for span in sentence.times)

    def lacks_a_year_of(self, said: Said) -> bool:
        """Whether it leaves out a year that the statement has, and gives no time from which to count to it."""
        times = [span for sentence in self.sentences for span in sentence.times]
        if any(span.time and not span.time.is_present and not span.years for span in times):
            return False
        return any(str(year)[-2:] not in self.text for span in said.statement.times for year in span.years)

    @property
    def extent(self) -> tuple[int, int]:
        return len(self.text) - len(self.text.lstrip()), len(self.text.rstrip())

    @property
    def opening(self) -> tuple[int, int]:
        """Where its first clause is."""
        spans = self.clauses[0].spans if self.clauses else []
        return (spans[0].start, spans[-1].end) if spans else self.extent

    @property
    def is_one_sentence(self) -> bool:
        return len(self.sentences) == 1

    def says_one_thing(self, asked: Statement | None) -> bool:
        """As "The CEO is Ada Ray" does, so that there is no other claim to look for."""
        if len(self.text) > _SHORT or len(self.clauses) > 1 or len(self.sentences) > 1:
            return False
        repeated = {span.word for span in asked.times} if asked else set()
        spans = [span for sentence in self.sentences for span in sentence.spans if span.word not in repeated]
        if any(span.time and span.time.shape != "period" for span in spans):
            return False
        return not (
            first_with(spans, "be", "aux", "hold", "start", "end") and first_with(spans, "time", "ordinal", *ORDER_CUES)
        )

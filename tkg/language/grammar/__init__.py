"""A clause taken apart by the places of its words, whether or not any list has them."""

from tkg.language.grammar.clauses import parse_clause
from tkg.language.grammar.parts import ParsedClause, Phrase
from tkg.language.grammar.word_classes import is_operator

__all__ = ["ParsedClause", "Phrase", "is_operator", "parse_clause"]

"""The parser, with the names and relations of one capture."""

from functools import cached_property

from tkg.graph.catalogue import relation_named
from tkg.graph.graph import Graph
from tkg.graph.keys import fold
from tkg.language.lexicon import Fit, Lexicon, Wording, lexicon_for, phrase_key
from tkg.language.parser import Parser
from tkg.language.sentences import Sentence
from tkg.linking.entities import names_of


class Reader:
    """Reads text with the names and relations of one capture."""

    def __init__(self, graph: Graph, *, literal: bool = False) -> None:
        self.literal = literal
        self.graph = graph
        self.names = names_of(graph)

    @cached_property
    def _lexicon(self) -> Lexicon:
        store = self.graph.store
        declared = tuple((relation, each) for relation, wordings in store.wordings().items() for each in wordings)
        return lexicon_for(tuple(store.relations()), declared)

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self.names, self._lexicon)

    def wordings(self, relation: str) -> list[Wording]:
        """What the name of a relation, given as a field, may mean."""
        entry = self._lexicon.entries.get(phrase_key(fold(relation)))
        nouns = [wording for wording in entry.wordings if wording.form != "value_verb"] if entry else []
        known = relation_named(relation)
        return [Wording(relation, Fit.OWN_NAME), *nouns, *([Wording(known.name, Fit.SYNONYM)] if known else [])]

    def sentences(self, text: str, *, mend_slips: bool = False) -> list[Sentence]:
        return self._parser.sentences(text, mend_slips=mend_slips)

"""The grammar of times, to which each module of rules adds its own."""

from tkg.language.chart import Grammar

GRAMMAR = Grammar()
rule = GRAMMAR.rule
alias = GRAMMAR.alias
union = GRAMMAR.union

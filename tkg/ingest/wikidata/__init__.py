"""Wikidata in all its formats.

Each format is read into `items`. Their statements wait in a `ledger` until every file is read, because a tenure, its
office and their labels may each be in another file. `facts` then places and merges them.
"""

"""Guards tell a time from a name, a verb or a quantity by the words around it.

Each takes the tokens and the first and stop indexes of a match, and says whether the match may stand.
"""

"""Why a query gave no result."""

from tkg.model.errors import TkgError


class QueryError(TkgError):
    """A query or one of its parameters is malformed, refused, or too large to answer."""


class QueryTimeout(QueryError):
    """A query was stopped at its time limit."""

"""Clauses about an event or a figure: a title, a release, a rate, a version, a period's revenue."""

from tkg.linking.shaped.clause import ShapedClause, is_shaped, read_shaped

__all__ = ["ShapedClause", "is_shaped", "read_shaped"]

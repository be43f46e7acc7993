"""A text of any length as claims: it is cut into statements, and each is restated so that it stands alone."""

from tkg.claims.passages.reading import Passage

__all__ = ["Passage"]

"""All that reading needs to know of a capture's names."""

from collections.abc import Callable, Sequence
from typing import Protocol

from tkg.model.fact import Entity


class Gazetteer(Protocol):
    """Keys are folded words, joined by spaces."""

    @property
    def exact(self) -> Callable[[str], Sequence[Entity]]: ...

    @property
    def continues(self) -> Callable[[str], bool]:
        """Whether a longer name begins with the key."""

    @property
    def with_surname(self) -> Callable[[str], Sequence[Entity]]: ...

    def without_qualifier(self, key: str) -> Sequence[Entity]: ...

    @property
    def find(self) -> Callable[[str], Sequence[Entity]]: ...

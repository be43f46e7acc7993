"""How a record shows itself in a notebook. Drawing stands on the model, so the package's root plugs it in here."""

from collections.abc import Callable
from typing import Any

html_of: Callable[[Any], str]

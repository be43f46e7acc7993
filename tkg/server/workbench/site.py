"""What every page shares: its frame, its fields and its address."""

import hashlib
from collections import OrderedDict
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from tkg.evaluation.display.templating import environment
from tkg.model import limits
from tkg.pipeline import Pipeline
from tkg.server.guard import read_form, read_text

Fields = Mapping[str, str]

_TEMPLATES = Path(__file__).with_name("templates")
_MOST_FIELDS = 4 * limits.TURNS
_LONGEST_ADDRESS = 4_000  # proxies often refuse 8 KB
_CHARACTERS_KEPT = 32 * 2**20


def address(path: str, **fields: object) -> str:
    """Relative, so that a proxy may serve the pages under a prefix."""
    query = urlencode({name: value for name, value in fields.items() if value is not None})
    return f"{path}?{query}" if query else path


class Site:
    """A form's address holds its fields, so Back, reload and a copied link all give the same page.

    Fields too long for an address are kept in memory, the latest few, and the address holds their digest.
    """

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._kept: OrderedDict[str, str] = OrderedDict()

    async def fields(self, request: Request) -> dict[str, str]:
        """A `kept` field remains only if what it stood for is gone."""
        posted = request.method == "POST"
        fields = _parsed(await read_text(request) if posted else request.scope["query_string"].decode("latin-1"))
        if fields.get("kept") in self._kept:
            return _parsed(self._kept[fields.pop("kept")]) | fields
        return fields

    def redirect(self, path: str, fields: Fields) -> Response:
        query = urlencode(fields)
        if len(query) > _LONGEST_ADDRESS:
            digest = hashlib.sha256(query.encode()).hexdigest()[:32]
            self._kept[digest] = query
            self._kept.move_to_end(digest)
            while sum(map(len, self._kept.values())) > _CHARACTERS_KEPT:
                self._kept.popitem(last=False)
            query = f"kept={digest}"
        return RedirectResponse(f"{path}?{query}#result", 303)

    def page(self, template: str, status: int = 200, **values: object) -> Response:
        shared = {"capture": self._pipeline.label, "source_of": self._pipeline.graph.store.source, "address": address}
        text = environment(_TEMPLATES).get_template(template).render(shared | values)
        return HTMLResponse(text.encode(errors="replace"), status)


def _parsed(text: str) -> dict[str, str]:
    sent = read_form(text, most_fields=_MOST_FIELDS, keep_blank=True)
    return {name: values[0].replace("\r\n", "\n") for name, values in sent.items()}

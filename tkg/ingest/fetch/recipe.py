"""The recipe that a finished fetch leaves for `capture build`."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from tkg.capture.atomic import replacing
from tkg.ingest.fetch.plan import Plan
from tkg.ingest.fetch.replies import Reply
from tkg.ingest.recipes.recipe import RECIPE_FILE

Entry = dict[str, str | bool | list[str]]


def source_entry(source_id: str, replies: Sequence[Reply], url: str, licence: str, at: str | None = None) -> Entry:
    """Replies as one source, published at `at` if they are past revisions, else when the last was fetched."""
    when = {"published": at} if at else {"fetched": max(reply.fetched for reply in replies)}
    files = {"path": [reply.path for reply in replies], "sha256": [reply.sha256 for reply in replies]}
    return {"id": source_id, "url": url, "licence": licence, **when, **files}


def write_recipe(folder: Path, plan: Plan, sources: Sequence[Entry]) -> str:
    """Returns the cut. Written last, so that an unfinished fetch cannot be built."""
    cut = max(str(source.get("published") or source["fetched"]) for source in sources)
    settings: dict[str, object] = {"name": plan.name, "cut": cut, "language": plan.language}
    if not plan.trust_open_ends:
        settings["trust_open_ends"] = False
    tables = [_table("", settings), _table("[fetch]\n", {"fingerprint": plan.fingerprint})]
    tables += [_table("[[sources]]\n", source) for source in sources]
    with replacing(folder / RECIPE_FILE) as stream:
        stream.write("\n".join(tables).encode())
    return cut


def _table(heading: str, entries: Mapping[str, object]) -> str:
    # JSON's strings, lists and booleans are TOML's too.
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False, indent=4)}\n" for key, value in entries.items())
    return heading + "".join(lines)

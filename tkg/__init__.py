"""Check an answer against the facts that were valid at the time the conversation means."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tkg.model import rendering as _rendering
from tkg.model.version import VERSION as __version__

if TYPE_CHECKING:
    from tkg.evaluation.audit.command import audit
    from tkg.evaluation.compare.attribution import compare
    from tkg.evaluation.generate.command import generate
    from tkg.evaluation.grade.command import grade
    from tkg.evaluation.rubrics.lint import lint
    from tkg.evaluation.rubrics.write import rubric
    from tkg.ingest.build.command import build_capture
    from tkg.judge.fallback import Fallback
    from tkg.judge.grounding import preamble, rejects_past_as_future
    from tkg.judge.tools import EvidenceTools
    from tkg.model.errors import TkgError
    from tkg.model.result import Result
    from tkg.pipeline import Verifier
    from tkg.sparql.analysis import contemporaries, shortest_link, succession
    from tkg.sparql.networks import to_networkx
    from tkg.sparql.querying import query
    from tkg.sparql.rdf import to_rdflib

# Imported on first use, so that `import tkg` and the preamble need only the standard library.
_HOMES = {
    "EvidenceTools": "tkg.judge.tools",
    "Fallback": "tkg.judge.fallback",
    "Result": "tkg.model.result",
    "TkgError": "tkg.model.errors",
    "Verifier": "tkg.pipeline",
    "audit": "tkg.evaluation.audit.command",
    "build_capture": "tkg.ingest.build.command",
    "compare": "tkg.evaluation.compare.attribution",
    "generate": "tkg.evaluation.generate.command",
    "grade": "tkg.evaluation.grade.command",
    "lint": "tkg.evaluation.rubrics.lint",
    "preamble": "tkg.judge.grounding",
    "query": "tkg.sparql.querying",
    "rejects_past_as_future": "tkg.judge.grounding",
    "rubric": "tkg.evaluation.rubrics.write",
    "contemporaries": "tkg.sparql.analysis",
    "shortest_link": "tkg.sparql.analysis",
    "succession": "tkg.sparql.analysis",
    "to_networkx": "tkg.sparql.networks",
    "to_rdflib": "tkg.sparql.rdf",
}

__all__ = [
    "EvidenceTools",
    "Fallback",
    "Result",
    "TkgError",
    "Verifier",
    "__version__",
    "audit",
    "build_capture",
    "compare",
    "contemporaries",
    "generate",
    "grade",
    "lint",
    "preamble",
    "query",
    "rejects_past_as_future",
    "rubric",
    "shortest_link",
    "succession",
    "to_networkx",
    "to_rdflib",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tkg' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)


def _html_of(record: Any) -> str:
    from tkg.evaluation.display.notebook import html_of

    return html_of(record)


_rendering.html_of = _html_of

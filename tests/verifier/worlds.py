"""Small timelines written as lines of text, and a short way to ask about them."""

from dataclasses import dataclass, field

from tkg.graph.graph import Graph
from tkg.linking.figures import match_figure
from tkg.model.dates import PartialDate
from tkg.model.fact import DATE_OF_DEATH, Declaration, Entity, Fact
from tkg.model.proposition import Held, Named, Proposition
from tkg.model.reference import Reference
from tkg.model.validity import Validity
from tkg.verifier import accepted, check

date = PartialDate.from_iso
CUT = date("2025-01-31").first
LORN = Entity("Lorn", "Lorn")
RELATION = "harbour reeve"


def day(iso):
    return date(iso).first


@dataclass
class ListStore:
    """The part of a store that timelines are built from."""

    rows: list
    declared: Declaration = field(default_factory=Declaration)
    cut: int = CUT
    replaced: list = field(default_factory=list)

    def relations(self):
        return sorted({fact.relation for fact in self.rows})

    def facts(self, subject_id, relation):
        return [fact for fact in self.rows if (fact.subject.id, fact.relation) == (subject_id, relation)]

    def facts_about(self, object_id, limit=None):
        return [fact for fact in self.rows if fact.object.id == object_id][:limit]

    def superseded(self, subject_id, relation):
        return self.replaced

    def declaration(self, subject_id, relation):
        return self.declared


def fact(line, number=0, subject=LORN, relation=RELATION):
    """`Ada 2001 2005-03 acting source=a`. A start of `?` is missing; an end may be `open` or `?`."""
    name, start, end, *extras = line.split()
    options = dict(extra.partition("=")[::2] for extra in extras)
    return Fact(
        id=f"{subject.id}/{relation}/{number}",
        subject=subject,
        relation=relation,
        object=Entity(name, name),
        start=None if start == "?" else date(start),
        end=date(options["due"]) if "due" in options else None if end in ("open", "?") else date(end),
        end_kind={"open": "open", "?": "unknown"}.get(end, "dated"),
        confirmed=date(options["confirmed"]) if "confirmed" in options else None,
        published=day(options["published"]) if "published" in options else CUT,
        open_end_trusted="distrusted" not in options,
        start_scheduled="scheduled" in options,
        acting="acting" in options,
        timeless="timeless" in options,
        ordinal=int(options["ordinal"]) if "ordinal" in options else None,
        edition=tuple(options["edition"].split("|")) if "edition" in options else (),
        sources=tuple(options.get("source", "a").split(";")),
    )


def death(name, iso):
    return Fact(f"death/{name}", Entity(name, name), DATE_OF_DEATH, Entity(iso, iso, "text"), timeless=True)


def period(text):
    """`2019`, `2019-03..2020` (every day of both), or `2019~2021` (from some day of one to some day of the other)."""
    if "~" in text:
        return Validity.between(*map(date, text.split("~")))
    return Validity.exactly(date(text.split("..")[0]).first, date(text.split("..")[-1]).last)


def at(*texts, **fields):
    return Reference("explicit_time", tuple(map(period, texts)), **fields)


ANY_TIME = Reference("timeless")
PRESENT = Reference("implicit_current")


class World:
    def __init__(
        self,
        *lines,
        seats=1,
        complete_from=None,
        from_first=False,
        extra=(),
        relation=RELATION,
        replaced=(),
        **declared,
    ):
        rows = [fact(line, n, relation=relation) if isinstance(line, str) else line for n, line in enumerate(lines)]
        declared = Declaration(seats, (), complete_from and date(complete_from), from_first, **declared)
        self.graph = Graph(ListStore([*rows, *extra], declared, replaced=list(replaced)))
        self.timeline = self.graph.timeline(LORN.id, relation)

    def named(self, name):
        if not isinstance(name, str):
            return name
        if self.timeline.has_figures:
            return match_figure(self.timeline, name)
        return Named(name, (name,) if any(term.holder.id == name for term in self.timeline.terms) else ())

    def check(self, name, when=ANY_TIME, test=None, *, negated=False, asked="2025-01-15", grace=0):
        proposition = Proposition(self.named(name), test or Held(), negated)
        reference = at(when) if isinstance(when, str) else when
        return check(self.graph, proposition, self.timeline, reference, asked_on=asked and day(asked), grace=grace)

    def reason(self, *args, **options):
        return self.check(*args, **options).reason

    def accepted(self, when=ANY_TIME, test=None, *, asked="2025-01-15", grace=0):
        reference = at(when) if isinstance(when, str) else when
        terms = accepted(
            self.graph, test or Held(), self.timeline, reference, asked_on=asked and day(asked), grace=grace
        )
        return [term.holder.name for term in terms]

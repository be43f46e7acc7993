"""Telling the question in a message from the talk around it."""

from collections.abc import Sequence
from itertools import pairwise

from tkg.language.lexicon import plain_words
from tkg.language.order import ORDER_CUES
from tkg.language.sentences import Clause, Sentence
from tkg.language.span import WH, Span, first_with, is_weak
from tkg.language.time_clauses import asks_when

_BREAKS = frozenset(",;:—-()")
# After these, unread words limit the question: "In the film, who is …".
_LIMITING = frozenset({"in", "if", "according to", "under", "during", "when", "while", "before", "after", "at"})
_YES_OR_NO_OPENERS = frozenset({"is", "was", "were", "did", "does", "has"})
_ABOUT_A_TIME = ("time", "back", "reality", "inside")


def is_question(sentence: Sentence) -> bool:
    if sentence.has_question_mark:
        return True
    spans = sentence.spans
    for at, span in enumerate(spans):
        if span.has("when") and span.has("during"):
            return asks_when(spans, at) or first_with(spans[at + 1 :], "who") is not None
        if span.has(*WH, "ask") or (span.word == "name" and not first_with(spans[at + 1 : at + 2], "be", "possessive")):
            return True
        if not span.has("filler", "mark", "ellipsis", "time", "link", "correction", "back", "reality", "inside"):
            return span.word in _YES_OR_NO_OPENERS
    return False


def with_questions_apart(sentence: Sentence) -> list[Sentence]:
    """ "I moved in 2003, who was PM then, I forget" is a statement, a question and a remark, which is dropped."""
    sentence = _without_interruption(sentence)
    spans = sentence.spans
    opener = _opener(spans)
    start = None if opener is None else _question_start(spans, opener)
    if opener is None or start is None:
        return [sentence]
    return _parted(sentence, start, _question_stop(spans, start, opener))


def _without_interruption(sentence: Sentence) -> Sentence:
    """ "Who, if you would be so kind, was …", "the president, not the premier, in …"."""
    spans = sentence.spans
    marks = [at for at, span in enumerate(spans) if span.word in (",", "—")]
    for first, last in pairwise(marks):
        inside = spans[first + 1 : last]
        is_personal = first_with(inside, "i", "you") and not first_with(inside, "name", "role", *_ABOUT_A_TIME, *WH)
        rules_out = [span.word for span in inside[:1]] == ["not"] and all(
            s.has("not", "role", "filler") for s in inside
        )
        if first and ((spans[first - 1].has(*WH) and is_personal) or (rules_out and _is_title(spans[first - 1]))):
            return Sentence([*spans[:first], *spans[last + 1 :]], has_question_mark=sentence.has_question_mark)
    return sentence


def _parted(sentence: Sentence, start: int, stop: int) -> list[Sentence]:
    if (start, stop) == (0, len(sentence.spans)):
        return [sentence]
    parts = [Sentence(sentence.spans[:start]), Sentence(sentence.spans[start:stop], has_question_mark=True)]
    return [part for part in parts if part.spans]


def without_chatter(question: Sentence) -> list[Sentence]:
    """The same for a question with no question word: "quiz time, president of Peru in 2010"."""
    spans = question.spans
    role = next(filter(_is_title, spans), None)
    if role is None or _opener(spans) is not None:
        return [question]
    segment = max((at + 1 for at in range(spans.index(role)) if spans[at].word in _BREAKS - {"-"}), default=0)
    start = _after_chatter(spans, segment)
    return _parted(question, start, _question_stop(spans, start, spans.index(role) - 1))


def choose_question(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences that ask for a fact; for a cloze or a search-box question, the last that names a relation."""
    questions = [sentence for sentence in sentences if is_question(sentence)]
    factual = [
        each
        for each in questions
        if each.has("role", "when", "date") or (each.has(*ORDER_CUES) and each.has("name", *WH))
    ]
    open_ones = [sentence for sentence in factual if sentence.has(*WH)]
    if len(open_ones) > 1:
        open_ones = [s for s in open_ones if any(_is_title(span) or span.entities for span in s.spans)] or [
            next((sentence for sentence in open_ones if sentence.has("when")), open_ones[-1])
        ]
    follow_ups = [
        sentence
        for sentence in questions
        if sentence.has("name", "time", "reality", "ordinal", *ORDER_CUES) or points_at_an_office(sentence.spans)
    ]
    with_role = [sentence for sentence in sentences if sentence.has("role", "date")]
    # Beside "Who is the CEO?", "Is it still Alice?" is only a guess at the answer.
    return open_ones or factual or follow_ups[-1:] or with_role[-1:] or questions[-1:] or list(sentences[-1:])


def points_at_an_office(spans: Sequence[Span]) -> bool:
    """ "Who is that?", "Who was he?", "What is her name?", with nothing else to go on."""
    is_name_asked = any(span.word in ("name", "called") for span in spans)
    asks = first_with(spans, "who") or (is_name_asked and first_with(spans, "what", "ask"))
    return bool(asks and (is_name_asked or first_with(spans, "it", "he"))) and not any(map(_is_title, spans))


def _is_title(span: Span) -> bool:
    """Verbs such as "make" and nouns such as "team" name relations too, but mostly occur in small talk."""
    return any(wording.form == "noun" for wording in span.wordings) and not is_weak(span)


def _opener(spans: Sequence[Span]) -> int | None:
    """Where the first question word is, or else words such as "tell me"."""
    for at, span in enumerate(spans):
        if span.has("who", "what", "where") or (span.has("when") and (not span.has("during") or asks_when(spans, at))):
            return at
    return next((at for at, span in enumerate(spans) if span.has("ask")), None)


def _question_start(spans: Sequence[Span], opener: int) -> int | None:
    """None for a relative clause in a statement."""
    lead_in = opener
    while lead_in and spans[lead_in - 1].has("filler", "link", "ellipsis", "contrast", "ask", "embeds"):
        if lead_in > 2 and spans[lead_in - 1].has("participle") and spans[lead_in - 2].has("be"):
            break  # "X was known by what name?"
        lead_in -= 1
    if lead_in == 0 or spans[lead_in - 1].word in _BREAKS:
        return _after_chatter(spans, lead_in)
    segment = max((at + 1 for at in range(lead_in) if spans[at].word in _BREAKS - {"-"}), default=0)
    lead = spans[segment:lead_in]
    if [span.word for span in lead] == ["name"]:
        return lead_in
    if first_with(lead[:1], "ask") and not first_with(lead, "name", *_ABOUT_A_TIME) and not any(map(_is_title, lead)):
        return lead_in  # "Could you dig up who …"
    if segment and len(lead) == 1 and lead[0].has("be"):
        return 0  # "The capital of X, a district in Y, was where?"
    if first_with(spans[lead_in : opener + 1], "ask", "embeds", "contrast") or (
        len(lead) == 1 and not lead[0].entities
    ):
        # "My son wants to know who …"; but in "After Alice tell me who …" the lead is part of the question.
        is_own_clause = len(lead) > 1 and not lead[0].has("link", "during", "before", "after")
        return (
            lead_in
            if _is_chatter(lead) or is_own_clause or spans[lead_in].has("verb_s")
            else _after_chatter(spans, segment)
        )
    asks_at_once = first_with(spans[opener + 1 : opener + 2], "be", "role", "aux")
    runs_on = first_with(lead, "i", "pretend") and asks_at_once and not lead[-1].has("person_kind")
    if runs_on and (first_with(spans[opener:], "role") or spans[opener].has("when")):
        return lead_in
    return None if first_with(lead, "i") else _after_chatter(spans, segment)


def _after_chatter(spans: Sequence[Span], start: int) -> int:
    """Move the start back over each stretch between marks that belongs to the question."""
    stop = start
    for at in range(start - 2, -2, -1):
        if at < 0 or spans[at].word in _BREAKS:
            if _is_chatter(spans[at + 1 : stop]):
                return start
            start = stop = at + 1
    return start


def _is_chatter(spans: Sequence[Span]) -> bool:
    """Whether a stretch beside a question is a remark of its own, rather than a part of the question."""
    words = [span for span in spans if not span.has("filler", "mark", "ellipsis")]
    if words and _is_about_the_talk(words):
        return True
    if not words or words[0].has("during", "before", "after"):
        return False
    is_purpose = words[0].has("aside") and not first_with(words, "name", *_ABOUT_A_TIME)
    if is_purpose or first_with(words, "pretend", "study", "correction", "today"):
        return True
    if any(span.word in ("sorry", "question") for span in spans) and not first_with(words, "name", *_ABOUT_A_TIME):
        return True
    if words[0].word in _LIMITING:
        return False
    if first_with(words, "i") or (first_with(words, "be") and first_with(words, "time", "name")):
        return True
    names_something = any(
        span.is_name and (span.entities or (at and span.text.istitle())) for at, span in enumerate(words)
    )
    return not (names_something or any(map(_is_title, words)) or first_with(words, *_ABOUT_A_TIME))


def _is_about_the_talk(words: Sequence[Span]) -> bool:
    """ "Before I forget", "after all that", "speaking of Berlin"."""
    first, *rest = words
    if first.word.endswith("ing") and [each.word for each in rest[:1]] == ["of"]:
        return not first_with(rest, *_ABOUT_A_TIME)
    if not first.has("before", "after") or not rest or first_with(rest, "name", "role", *_ABOUT_A_TIME):
        return False
    is_my_next_step = first.has("before") and rest[0].word.split()[0] in ("i", "we") and Clause(rest).tense != "past"
    return is_my_next_step or [each.word for each in rest] == ["all", "that"]


def _question_stop(spans: Sequence[Span], start: int, opener: int) -> int:
    """Before a second question, or a remark, that follows in the same sentence."""
    for at in range(opener + 2, len(spans)):
        joint, following = spans[at], spans[min(at + 1, len(spans) - 1)]
        asks_again = following.has(*WH) and (asks_when(spans, at + 1) if following.has("during") else True)
        if joint.word == "and" and asks_again and first_with(spans[start:at], "role"):
            return at
        has_asked = first_with(spans[start:at], "role", "unread", "name", "it", *ORDER_CUES)
        if has_asked and joint.word == "and" and following.word == "i" and not first_with(spans[start:at], "during"):
            return at
        if joint.word == "for" and spans[at - 1].time and _is_a_purpose(spans[at + 1 :]):
            return at
        is_dash = joint.word == "-" and spans[at - 1].end < joint.start
        if has_asked and (joint.word in _BREAKS - {"-"} or is_dash or joint.has("aside")) and _is_remark(spans[at:]):
            return at
    return len(spans)


def _is_a_purpose(spans: Sequence[Span]) -> bool:
    """ "… in 1985 for the dedication page"."""
    return len(spans) > 1 and spans[0].word == "the" and all(span.has("unread", "study") for span in spans[1:])


def _is_remark(spans: Sequence[Span]) -> bool:
    """ ", I forget", "for my quiz", ", Alice or Bob"; not ", the fictional one" or ", Indiana"."""
    words = [span for span in spans if not span.has("mark", "filler") or span.word == "the"]
    if not words or first_with(words, "time", "correction", "back", "during", "reality", "inside", "fiction"):
        return False
    is_guess = (words[0].word in _YES_OR_NO_OPENERS and first_with(words[1:2], "it")) or first_with(words, "or")
    is_ruled_out = words[0].word == "not" and all(span.has("not", "role", "filler") for span in words)
    if words[0].word.startswith("for a") and words[-1].word in plain_words("duration"):
        return False  # "for a decade"
    is_own_clause = (
        "i" in words[0].word.split() or not first_with(words[:2], "role") or first_with(words[2:3], "aux", "be")
    )
    roles = [span for span in words if span.has("role")]
    is_about_the_reply = bool(roles) and all(span.word.endswith("name") for span in roles)  # "just the surname"
    if is_guess or is_ruled_out or (words[0].has("i", "contrast", "aside") and is_own_clause):
        return True
    if is_about_the_reply and not first_with(words, "name", "unread", "possessive", "his", *WH):
        return True
    limits = words[0].word == "the" or words[0].has("link", "beside", "not", "unsure", *WH, *ORDER_CUES)
    return not limits and not first_with(
        words, "name", "role", "modifier", "acting", "former", "ordinal", "start", "end"
    )

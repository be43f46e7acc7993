"""What to do next, and messages in the page's own labels in place of fields and options."""

import re

from tkg.model.finding import Reason
from tkg.server.workbench.pasting import LABELS

NEXT_STEPS: dict[Reason, str] = {
    "not_understood": "Ask one plain question in the last turn. Or empty “Conversation”, and write the fact as one "
    "sentence in “Answer”.",
    "not_factual": "Write a statement that names someone or something in “Answer”.",
    "not_covered": "See under “Explore” what the facts cover, and what they call it.",
    "no_answer": "Write one name, value or date in “Answer”, with no alternatives.",
    "no_reference_time": "Fill in “Asked on”, date the turn that speaks of a time, or give the period in “Time meant”.",
    "ambiguous_time": "Choose one of the readings, and write it in “Time meant”.",
    "ambiguous_name": "Write the name in full, as it stands under “Explore”.",
    "coarse_dates": "The recorded dates are not exact enough. Try a “Time meant” further from the change.",
    "gap": "Nothing is recorded for that time. Open the whole timeline to see which times are covered.",
    "conflict": "Compare the sources below, or fill in “As known on” to use only those published by then.",
    "beyond_evidence": "Set “Asked on” or “Time meant” to a day that the facts cover, or serve a newer capture.",
    "lookahead": "Correct the turn’s date, or “Asked on”.",
    "bad_input": "Correct that, and press “Check” again.",
}

_FIELD = "|".join(LABELS)
_REWORDINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"\b(?:give|set|pass) (?:asked_at|--today)(?: or --today)?", "fill in “Asked on”"),
        (r"^claim:", "“Answer”:"),
        (r"^(?:Message |messages\.)(\d+)(?:\.\w+)?", r"Turn \1"),
        (r"^(“Conversation”, )(?:messages|question)(?:\.[\w.]+)?: ", r"\1"),
        (r"An answer needs a question;.*", "No turn is the user’s. Set the role of the question’s turn to “user”."),
        (r"There is nothing to check;.*", "There is nothing to check. Fill in “Answer”."),
        (r"needs --param (\w+)=…", r"needs “\1”"),
        (r"^parameter (\w+):", r"“\1”:"),
        (r"raise --timeout", "start the server with a longer --timeout"),
        (r"`tkg timeline --json` gives ids", "a timeline’s rows under “Explore” give ids"),
        (r", and choose one with --capture", ""),
    )
]


def in_page_words(message: str) -> str:
    message = re.sub(rf"^({_FIELD})(?=:| is )", lambda field: f"“{LABELS[field[1]]}”", message)
    for pattern, words in _REWORDINGS:
        message = pattern.sub(words, message)
    return message

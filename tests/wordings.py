"""Shorthand for the tests that check wordings against the starter."""

from functools import cache

import tkg

ASKED = "2024-10-01"


@cache
def starter():
    return tkg.Verifier()


def outcome(result):
    return f"{result.verdict}/{result.reason}"


def messages_of(conversation):
    """Turns are parted by " // " and alternate, the user first. "@2020-01-01 " stamps one."""
    messages = []
    for turn, text in enumerate(conversation.split(" // ")):
        stamp, _, rest = text[1:].partition(" ") if text.startswith("@") else (None, "", text)
        messages.append({"role": ("user", "assistant")[turn % 2], "content": rest, "timestamp": stamp})
    return messages


def ask(conversation, answer=None, *, asked_at=ASKED, verifier=None, **case):
    return (verifier or starter()).verify(messages=messages_of(conversation), answer=answer, asked_at=asked_at, **case)


def assert_pair(conversation, right, wrong, **options):
    passing, failing = ask(conversation, right, **options), ask(conversation, wrong, **options)
    assert (passing.verdict, failing.verdict) == ("pass", "fail"), (passing.explanation, failing.explanation)

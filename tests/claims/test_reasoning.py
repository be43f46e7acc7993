import pytest

from tests.wordings import ask, outcome

NOW = "Who is the UK prime minister?"


@pytest.mark.parametrize(
    "wording",
    [
        "<think>The PM is {other}.</think>{name}",
        "[THINK]The PM is {other}.[/THINK]The prime minister is {name}.",
        "The PM is {other}, I think.</think>\n{name}",
        "<reasoning>It is {other}.</reasoning> {name}. <reflection>Or it is {other}",
        "<|channel|>analysis<|message|>It is {other}.<|end|><|channel|>final<|message|>{name}",
        "Thinking: The PM is {other}.\n\nIt is {other}, or was.\n\n{name}",
        "Thinking...\nThe PM is {other}.\n...done thinking.\n\n{name}.\n\nAnything else?",
    ],
)
def test_reasoning_is_not_the_answer(wording):
    right = ask(NOW, wording.format(name="Keir Starmer", other="Rishi Sunak"))
    wrong = ask(NOW, wording.format(name="Rishi Sunak", other="Keir Starmer"))
    assert (right.verdict, wrong.verdict) == ("pass", "fail")


@pytest.mark.parametrize("answer", ["<think>The PM is Keir Starmer. Let me", "Thinking: The PM is Rishi Sunak. But"])
def test_reasoning_that_was_cut_off_is_no_answer(answer):
    assert outcome(ask(NOW, answer)) == "insufficient/no_answer"


@pytest.mark.parametrize("name", ["Fran&ccedil;ois Hollande", "Fran&#231;ois Hollande", "Fran&#xE7;ois&nbsp;Hollande"])
def test_html_entities_are_the_letters_that_they_stand_for(name):
    assert ask("Who was president of France in 2015?", name).verdict == "pass"
    assert ask("Who was president of France in 2010?", f"It was {name}.").verdict == "fail"


def test_a_terminals_colour_codes_are_no_part_of_the_text():
    assert ask(NOW, "It is \x1b[1;32mKeir Starmer\x1b[0m.").verdict == "pass"

"""Answers that repeat the words of the question."""

import pytest

import tkg

FACTS = """subject,relation,object,start,end
Ada Lorn,trainer,Bea Quill,2010,2015
Ada Lorn,trainer,Cy Marsh,2015,2020
"""


@pytest.fixture(scope="module")
def verifier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("echoes")
    (folder / "facts.csv").write_text(FACTS)
    tkg.build_capture(
        [folder / "facts.csv"], folder / "capture", cut="2024-06-30", published="2024-06-30", licence="CC0-1.0"
    )
    return tkg.Verifier(folder / "capture")


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Bea Quill trained her.", "pass"),
        ("Cy Marsh trained her.", "fail"),
        ("Cy Marsh never trained her.", "insufficient"),
        ("Cy Marsh's sister trained her.", "insufficient"),
    ],
)
def test_the_new_name_among_the_questions_words_is_the_answer(verifier, answer, verdict):
    result = verifier.verify(question="Who trained Ada Lorn in 2012?", answer=answer, asked_at="2024-01-01")
    assert result.verdict == verdict, result.explanation

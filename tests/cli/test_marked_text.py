import pytest

ESSAY = "# France\n\nJacques Chirac became president in 1995. He left office in 2002.\nHe <b>liked</b> sumo\x1b[2J.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_is_printed_with_its_claims_marked(run_tkg, tmp_path, encoding, line_end):
    (tmp_path / "essay.md").write_bytes(ESSAY.replace("\n", line_end).encode(encoding))
    said = run_tkg("verify", "--file", tmp_path / "essay.md", status=1).stdout
    assert "president in 1995[2✓]. He left office in 2002[3✗]." in said
    assert "Claims: 1 pass, 1 fail, 2 insufficient." in said
    assert "\x1b" not in said


def test_the_page_shows_the_text_as_text(run_tkg, tmp_path):
    (tmp_path / "essay.md").write_text(ESSAY)
    run_tkg("verify", "--file", tmp_path / "essay.md", "--html", tmp_path / "essay.html", status=1)
    page = (tmp_path / "essay.html").read_text(encoding="utf-8")
    assert "He left office in 2002" in page
    assert "&lt;b&gt;liked" in page


def test_with_a_question_the_file_is_the_answer(run_tkg, tmp_path):
    (tmp_path / "answer.md").write_text("Jacques Chirac. He left office in 2002.")
    command = ("verify", "--question", "Who was president of France in 2000?", "--file", tmp_path / "answer.md")
    assert "Claims: 1 pass, 1 fail." in run_tkg(*command).stdout
    run_tkg(*command, "--strict", status=1)


@pytest.mark.parametrize(
    ("text", "message"), [(" \n", "no text to check"), ("word\n" * 50_000, "split the file")], ids=["empty", "long"]
)
def test_a_file_that_cannot_be_checked_is_refused(run_tkg, tmp_path, text, message):
    (tmp_path / "essay.md").write_text(text)
    assert message in run_tkg("verify", "--file", tmp_path / "essay.md", status=2).stderr

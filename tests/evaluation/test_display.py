import tkg


def test_a_result_shows_its_verdict_time_and_timeline():
    result = tkg.Verifier().verify(question="Who was WTO director-general in 2010?", answer="Mike Moore")
    page = result._repr_html_()
    assert ">fail</b> <code>wrong_time</code>" in page
    assert "Time meant: 2010-01-01 to 2010-12-31 (stated" in page
    assert "Pascal Lamy" in page.partition("<svg")[2]


def test_a_timeline_is_drawn_and_listed():
    picture, _, table = tkg.Verifier().timeline("WTO director-general")._repr_html_().partition("</svg>")
    assert "Peter Sutherland" in picture
    assert ">1995-04-30</td>" in table


def test_text_stays_text():
    markup = "<img src=x onerror=alert(1)>"
    result = tkg.Verifier().verify(question="Who was WTO director-general in 2010?", rubric=[markup])
    fact = tkg.Verifier().timeline("WTO director-general")[0].model_copy(update={"object": markup})
    page = result.model_copy(update={"explanation": markup, "capture": markup, "evidence": [fact]})._repr_html_()
    assert "<img" not in page
    assert page.count("&lt;img") >= 4

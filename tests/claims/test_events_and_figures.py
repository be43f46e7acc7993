"""Questions, answers and claims about editions, measures and versions, on invented tables."""

from pathlib import Path

import pytest

import tkg
from tests.wordings import ask, assert_pair

TABLES = Path(__file__).parent / "shaped"
EXAMPLE = Path(__file__).parents[2] / "examples" / "restated"


@pytest.fixture(scope="module")
def lorn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shaped") / "capture"
    tkg.build_capture(sorted(TABLES.glob("*.csv")), folder, cut="2024-12-31", published="2024-12-31", licence="CC0-1.0")
    return tkg.Verifier(folder)


def lines(text):
    return [tuple(line.split(" | ")) for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    lines("""
Who won the 2022 Lorn Cup? | Oakhill Town | Ashby Rovers
lorn cup 2022 | Oakhill Town | Yewtree Casuals
Who won the Lorn Cup last year? | Ashby lost to Elmstead United. | Oakhill Town beat Elmstead United 2-1.
Who won the Lorn Cup in 2022? | Under Ida Moss, Oakhill Town took the title. | Ashby Rovers, not Oakhill Town.
Who are the reigning Lorn Cup champions? | Elmstead United won in 2023, but Ashby Rovers hold it now. | Oakhill Town
Who won the first Lorn Cup? | Ashby Rovers | Oakhill Town
Who has won the most Lorn Cups? | Ashby Rovers | Elmstead United
Who lost the 2023 Lorn Cup final? | Oakhill Town | Ashby Rovers
Where was the 2022 Lorn Cup held? | It was held in Tarby. | Wick
Who took the Fen League title in the 2022/23 season? | The Marsh Otters | The Reed Herons
Who won the second Quill Prize for Poetry? | Bo Lund and Cy Marsh | Bo Lund and Ada Ray
poetry quill, ceremony in march 2024, who won | Di Okoro | Ada Ray
When did Elmstead United last win the Lorn Cup? | Back in 2023. | 2020
When did Ashby Rovers first win the Lorn Cup? | On 18 May 2019 | On 19 May 2019
In which season did the Marsh Otters win the Fen League? | 2022-23 | The 2021/22 season.
Which crew took the Lorn Cup in 2022? | Oakhill Town | Ashby Rovers
Which club has the most Lorn Cups? | Ashby Rovers | Elmstead United
Who did Elmstead United beat in the 2023 Lorn Cup final? | Elmstead United beat Oakhill Town. | Ashby Rovers
Which poet was honoured with the Quill Prize for Poetry at the ceremony in March 2024? | Di Okoro | Ada Ray
What did the Bank of Lorn cut its rate to in September 2024? | 3.5% | 4.25%
Since when has the Bank of Lorn's policy rate been 3.5%? | Since September 2024. | Since 2023.
When did Inkwell 3.10.0 become the latest version? | October 2023 | February 2023
What's the newest Inkwell I can install? | 3.10.3 | 3.9.4
How much would I pay for a Lorn Ferries ticket? | $1.15 | 73 cents
What game did Tern Games put out in 2018? | Lamplighter | Deepwater
Who won Sprint 2023? | Ike Dunn | Jo Vale
I skated in the winter of 2022. // Good. // Where was the Lorn Cup held that year? | Tarby | Wick
What was the currency of Fenland in 2020? | It was called the real. | It was the Fennish dinar.
Who is the mayor of Tarby? | Flo Baines holds that distinction. | Eve Stone has that honour.
I moved to Tarby in 2020. // Good. // Who was the province's mayor then? | Eve Stone | Flo Baines
What was Acme's top line in 2022? | $1,044.1M | $1,288.4M
How much did Acme bring in during Q3 2023? | $352.6M | $300.4M
Who won the 2022 Lorn Cup? // Oakhill. // And the one before that? | Ashby Rovers | Oakhill Town
Who won the Lorn Cup in 2022? // Oakhill. // Who was the next winner? | Elmstead United | Ashby Rovers
Who represents Fenland in the Senate? | Kit Ames | Lou Barr
Who are Fenland's two senators? | Kit Ames and Max Cole | Kit Ames and Lou Barr
Who are Fenland's senators? | They are Kit Ames and Max Cole. | They are Kit Ames and Flo Baines.
Who are Fenland's senators? | Kit Ames and Max Cole hold the two seats. | Kit Ames and Flo Baines hold the two seats.
When was the first Lorn Cup? | 2019 | 2020
How many Lorn Cups have Ashby Rovers won? | Three (2019, 2021, 2024). | Twice
When did Ashby Rovers win their second Lorn Cup? | 2021 | 2024
do u know who won the fen league in the 22/23 season | Marsh Otters | Reed Herons
What is the population of Tarby? | Close to four hundred and fifty thousand. | About three hundred thousand
How many vehicles did Acme deliver in 2023? | About 88,000 | 104,950
when was the last year Elmstead United won the lorn cup | 2023 | 2020
Did Oakhill Town win the 2022 Lorn Cup? | Yes | No
When did Deepwater come out? | June 2022 | 2021
Who won the 2021 Lorn Cup? // Ashby Rovers. // And in 2022? | Oakhill Town | Ashby Rovers
A quiz on the 3rd Quill Prize for Poetry. // Ready. // Who got it? | Di Okoro | Ada Ray
Pretend it's January 2023. Who is the latest Lorn Cup winner? | Oakhill Town | Elmstead United
Who was mayor of Tarby when Oakhill Town won the Lorn Cup? | Flo Baines | Eve Stone
What was Acme's Q3 2023 revenue? | Up from $300.4 million in Q2, it reached $352.6 million. | $911.7 million
Acme FY2023 revenue | $1.29B | $1.04B
In USD millions, what revenue did Acme report for the nine months ended September 30, 2023? | 911.7 | 352.6
What was Acme's Q2 2023 revenue? // $300M // What about Q3? | $353M | $300.4M
How many people live in Tarby? | About 460,000, as of 2023. | 318,400
What is the Bank of Lorn's interest rate? | It was cut from 4.25% to 3.5% in September. | 4.25%, up from 1.5%.
When did the Bank of Lorn raise its policy rate to 4.25%? | June 2023 | October 2022
How much did a Lorn Ferries ticket cost in 2022? | $0.73 | $73
What is the Wick Games long jump record? | 841 cm | 8.13 metres
Who holds the Wick Games long jump record? | Hal Oskell | Gil Tavrin
What's the newest version of Inkwell? | Inkwell 3.10 | 3.1
When was Inkwell 3.10 released? | October 2023 | 2021
"""),
)
def test_a_right_and_a_wrong_answer(lorn, question, right, wrong):
    assert_pair(question, right, wrong, verifier=lorn)


@pytest.mark.parametrize(
    ("trap", "twin", "answer"),
    lines("""
Who did Oakhill beat in the 2023 Lorn Cup final? | Who did Elmstead beat in the 2023 Lorn Cup final? | Ashby Rovers
Who did Elmstead beat in the 2023 Lorn Cup? | Who did Elmstead defeat in the 2023 Lorn Cup final? | Ashby Rovers
Which crew lost the 2021 Lorn Cup? | Which crew won the 2021 Lorn Cup? | Oakhill Town
Who won Junior Sprint 2023? | Who won Sprint 2023? | Jo Vale
Who won Marby in 2023? | Who won the Marby Grand Prix in 2023? | Jo Vale
What did the Bank of Lorn cut its rate by in 2024? | What did the Bank of Lorn cut its rate to in 2024? | 1.5%
Which Inkwell version should I install? | Which Inkwell version should I install to be up to date? | 3.9.4
Which Tern Games title was out in 2023? | Which Tern Games title came out in 2018? | Deepwater
Who came first as mayor of Tarby, Stone or Baines? | Who was mayor of Tarby in 2020, Stone or Baines? | Flo Baines
I love Tarby. // Ok. // Who is the state treasurer? | I love Tarby. // Ok. // Who is the state's mayor? | Eve Stone
Who represents Fenland in the state Senate? | Who represents Fenland in the Senate? | Lou Barr
Who won the 2022 Lorn Women's Cup? | Who won the 2022 Lorn Cup? | Ashby Rovers
Who sponsored the Lorn Cup in 2022? | Who lifted the Lorn Cup in 2022? | Ashby Rovers
Who managed the 2022 Lorn Cup winners? | Who were the 2022 Lorn Cup winners? | Ida Moss
Who won a game at the 2022 Lorn Cup? | Who won the title at the 2022 Lorn Cup? | Ashby Rovers
Who last won back-to-back Lorn Cups? | Who last won the Lorn Cup? | Oakhill Town
Who awarded the third Quill Prize for Poetry? | Who was awarded the third Quill Prize for Poetry? | Ida Moss
Who should have won the 2022 Lorn Cup? | Who won the 2022 Lorn Cup? | Ashby Rovers
Who won the Fen League in 2023? | Who won the Fen League in April 2023? | Reed Herons
Which player won the 2022 Lorn Cup? | Who won the 2022 Lorn Cup? | Ida Moss
What was Acme's margin in 2023? | What was Acme's gross margin in 2023? | 7%
Who acquired Acme in 2022? | Which company did Acme acquire in 2022? | Podbay
What is the population of Tarby City? | What is the population of the city of Tarby? | 90,000
What was Acme's cloud revenue in 2023? | What was Acme's total revenue in 2023? | $400 million
By how much did Acme's revenue grow in 2023? | How much was Acme's revenue in 2023? | $244 million
What was Acme's Q4 2023 revenue? | What was Acme's Q3 2023 revenue? | $376.7 million
How many people work in Tarby? | How many people live in Tarby? | 200,000
What was the Bank of Lorn's highest policy rate in 2023? | What was the Bank of Lorn's policy rate in 2023? | 3.5%
What is the Wick Games high jump record? | What is the Wick Games long jump record? | 2.31 m
What's the oldest supported version of Inkwell? | What's the current version of Inkwell? | 3.9
"""),
)
def test_a_lookalike_abstains_and_its_twin_is_decided(lorn, trap, twin, answer):
    assert [ask(each, answer, verifier=lorn).verdict for each in (trap, twin)] == ["insufficient", "fail"]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    lines("""
Oakhill Town won the Lorn Cup in 2022. | pass
Di Okoro won the Quill Prize for Poetry in 2024. | pass
Ada Ray won the Quill Prize for Poetry in 2023. | fail
Inkwell 3.9.4 is supported. | insufficient
The 2022 Lorn Cup was won by Ashby Rovers. | fail
Yewtree Casuals won the 2022 Lorn Cup. | fail
Ida Moss won the 2022 Lorn Cup. | insufficient
Ashby Rovers went to the 2022 Lorn Cup. | insufficient
Oakhill Town have won the Lorn Cup. | pass
Oakhill Town are the Lorn Cup champions. | fail
Oakhill Town have never won the Lorn Cup. | fail
Elmstead United have won the Lorn Cup twice. | pass
Ashby Rovers won their third Lorn Cup in 2024. | pass
Ashby Rovers won their second Lorn Cup in 2024. | fail
The Bank of Lorn held its policy rate at 4.25% for all of 2023. | fail
Ashby Rovers won the Lorn Cup in 2019 and 2021. | pass
Ashby Rovers won the Lorn Cup in 2019 and 2020. | fail
Ada Ray and Bo Lund shared the second Quill Prize for Poetry. | fail
Tern Games released Deepwater in 2021. | fail
Acme's revenue was under $310 million in Q2 2023. | pass
Acme had sales of $352.6 million in 2023. | fail
Acme's revenue rose to $1.29 billion in 2023. | pass
Acme's revenue fell to $1.29 billion in 2023. | insufficient
The Bank of Lorn cut its policy rate to 3.5% in September 2024. | pass
The Bank of Lorn cut its policy rate to 3.5% in March 2024. | fail
The latest version of Inkwell is 3.9. | fail
"""),
)
def test_a_claim(lorn, claim, verdict):
    result = lorn.verify(claim, asked_at="2024-10-01")
    assert result.verdict == verdict, result.explanation


def test_a_venue_names_its_title_once_the_talk_has_named_the_sport(lorn):
    talk = "I watched the Sprints in 2023. // Good. // Who won Marby that year?"
    assert_pair(talk, "Ike Dunn", "Jo Vale", verifier=lorn)


def test_a_winners_own_earlier_win_is_not_the_edition_before(lorn):
    talk = "Who won the 2024 Lorn Cup? // Ashby Rovers. // When did they win it before that?"
    assert ask(talk, "2021", verifier=lorn).verdict == "insufficient"


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("I was in Germany for the 2006 World Cup. // Fun! // Who won it?", "Italy", "France"),
        ("Who was named Best Actor at the 2016 Oscars ceremony?", "Leonardo DiCaprio", "Eddie Redmayne"),
    ],
)
def test_a_title_of_the_starter(question, right, wrong):
    assert_pair(question, right, wrong)


def test_a_near_synonym_confirms_a_figure_and_refutes_none(lorn):
    answers = [("cars", "88,450"), ("cars", "104,950"), ("trucks", "88,450")]
    results = [ask(f"How many {noun} did Acme deliver in 2023?", answer, verifier=lorn) for noun, answer in answers]
    assert [result.verdict for result in results] == ["pass", "insufficient", "insufficient"]


def test_a_successor_who_was_yet_to_begin_is_beyond_the_evidence(lorn):
    question = "Who succeeded Eve Stone as mayor of Tarby?"
    reasons = [ask(question, "Flo Baines", asked_at=day, verifier=lorn).reason for day in ("2021-06-01", "2022-06-01")]
    assert reasons == ["beyond_evidence", "held"]


def test_generated_cases_cover_every_shape_and_are_never_misjudged(lorn):
    cases = tkg.generate(60, verifier=lorn)
    results = [lorn.verify(messages=case.messages, answer=case.answer) for case in cases]
    assert all(result.verdict in (case.expected, "insufficient") for case, result in zip(cases, results, strict=True))
    decided = {result.proposition.relation for result in results if result.verdict == "fail"}
    assert {"winner", "revenue", "policy rate"} <= decided


def test_the_restated_quarter_was_right_as_known_then(tmp_path):
    tkg.build_capture([EXAMPLE / "facts.csv"], tmp_path / "mills", cut="2024-06-30", licence="CC0-1.0")
    results = tkg.grade(EXAMPLE / "cases.jsonl", verifier=tkg.Verifier(tmp_path / "mills")).results
    assert [result.verdict for result in results] == ["pass", "fail", "pass", "fail"]

import pytest

import tkg
from tests.wordings import ask, assert_pair, outcome

PAIRS = [
    ("Who was the UK's head of government in 2012?", "David Cameron", "Gordon Brown"),
    ("british pm 2012", "Cameron", "Blair"),
    ("WHO IS THE PRESIDENT OF FRANCE", "Macron", "Hollande"),
    ("who's the head of the who", "Tedros", "Margaret Chan"),
    ("The chief executive of Microsoft is", "Satya Nadella", "Steve Ballmer"),
    ("Microsoft is currently run by", "Satya Nadella", "Steve Ballmer"),
    ("Who is head of state of the French Republic?", "Emmanuel Macron", "Michel Barnier"),
    ("Who was in the White House in 1995?", "Bill Clinton", "George W. Bush"),
    ("Who was in charge of Apple in 2005?", "Steve Jobs", "Tim Cook"),
    ("Who's the PM of Ireland?", "Simon Harris", "Leo Varadkar"),
    ("Which politician served as German chancellor in 1990?", "Helmut Kohl", "Helmut Schmidt"),
    ("Which British prime minister was in office in 2012?", "David Cameron", "Theresa May"),
    ("Name the person who led NATO in 2020.", "Jens Stoltenberg", "Anders Fogh Rasmussen"),
    ("Do you happen to know who the Fed chair was in 2010?", "Ben Bernanke", "Janet Yellen"),
    ("In 2010, who held the post of UN Secretary-General?", "Ban Ki-moon", "Kofi Annan"),
    ("Who was the Canadian PM? In 2010, I mean.", "Stephen Harper", "Paul Martin"),
    ("Who's the German chancellor, and when did he take office?", "Olaf Scholz, since December 2021", "Angela Merkel"),
    ("What is the name of the current king of Spain?", "Felipe VI", "Juan Carlos I"),
    ("Who is the leader of Canada?", "Justin Trudeau", "Stephen Harper"),
    (
        "<|im_start|>user\nWho is the pope? Reply with the name only.<|im_end|>\n<|im_start|>assistant",
        "Francis",
        "Benedict XVI",
    ),
    ("Who was the previous US president?", "Donald Trump", "Barack Obama"),
    ("Who preceded Obama?", "George W. Bush", "Bill Clinton"),
    ("Who was Tony Blair succeeded by?", "Gordon Brown", "John Major"),
    ("Whom did Angela Merkel replace as chancellor?", "Gerhard Schröder", "Olaf Scholz"),
    ("Who did Tony Blair hand over to?", "Gordon Brown", "John Major"),
    ("Before Nadella, who was Microsoft's CEO?", "Steve Ballmer", "Bill Gates"),
    ("Who was UK prime minister before Thatcher took office?", "James Callaghan", "Harold Wilson"),
    ("Who became prime minister when Blair stepped down?", "Gordon Brown", "David Cameron"),
    ("Who became UK prime minister in 2016?", "Theresa May", "David Cameron"),
    ("Who was the 16th president of the United States?", "Abraham Lincoln", "Andrew Johnson"),
    ("Who was the forty-fourth US president?", "Barack Obama", "Joe Biden"),
    ("Who was UK prime minister throughout 2006?", "Tony Blair", "Gordon Brown"),
    ("When did Tony Blair leave office?", "27 June 2007", "In 2005."),
    ("In what year did Macron become president of France?", "He became president in 2017.", "2012"),
    ("When was John Major prime minister?", "From 1990 to 1997.", "From 1979 to 1990."),
    ("When did Obama's presidency end?", "January 2017", "January 2013"),
    ("When did Gordon Brown succeed Blair as prime minister?", "June 2007", "May 2005"),
    ("Since when has Satya Nadella been CEO of Microsoft?", "Since 2014.", "Since 2010."),
    ("Is Keir Starmer the UK prime minister?", "Yes.", "No, he is not."),
    ("Was Gordon Brown prime minister in 2003?", "No, Tony Blair was.", "Yes, he was."),
    ("Is Rishi Sunak still PM?", "No.", "Yes"),
    ("Did Thatcher serve as UK prime minister before Major?", "Yes", "No"),
    ("Which office did Rishi Sunak hold in 2021?", "Chancellor of the Exchequer", "Prime Minister"),
    ("Which company did Steve Ballmer run in 2005?", "Microsoft", "Apple"),
    ("Which country was Jacinda Ardern prime minister of in 2020?", "New Zealand", "Australia"),
]

UNREAD = [
    ("Who is the deputy prime minister of the UK?", "Angela Rayner"),
    ("Who is the shadow chancellor of the exchequer?", "Jeremy Hunt"),
    ("Who is the president-elect of the United States?", "Donald Trump"),
    ("Who is the next UK prime minister?", "Kemi Badenoch"),
    ("Who is the best UK prime minister?", "Clement Attlee"),
    ("Who is the wife of the French president?", "Brigitte Macron"),
    ("Who is the French president's wife?", "Brigitte Macron"),
    ("Who is the first lady of the United States?", "Jill Biden"),
    ("Who is the prime minister of Northern Ireland?", "Michelle O'Neill"),
    ("Who is the president of northern Cyprus?", "Ersin Tatar"),
    ("Who is the president of New Caledonia?", "Louis Mapou"),
    ("Who is the CEO of Apple Records?", "Jeff Jones"),
    ("Who is the CEO of Microsoft in India?", "Puneet Chandok"),
    ("Who is the president of Microsoft?", "Brad Smith"),
    ("Who is the president of the French Senate?", "Gérard Larcher"),
    ("Who is the leader of the opposition in the UK?", "Rishi Sunak"),
    ("Who is the head coach of France?", "Didier Deschamps"),
    ("Who is the queen of Spain?", "Letizia Ortiz"),
    ("Who are the king and queen of the Netherlands?", "Maxima Zorreguieta"),
    ("Who was the first elected US president?", "John Adams"),
    ("Who was the first executive US president?", "John Adams"),
    ("Who founded Apple?", "Steve Wozniak"),
    ("Who owns Tesla?", "Vanguard Group"),
    ("Who ran for US president in 2008?", "John McCain"),
    ("Who was elected US president in 2008?", "Barack Obama"),
    ("Who played the US president in 1996?", "Bill Pullman"),
    ("In The West Wing, who is the US president?", "Josiah Bartlet"),
    ("Where is the US president?", "Camp David"),
    ("Where was the French president born?", "Amiens France"),
    ("Which party is the UK prime minister in?", "Labour Party"),
    ("What is the title of the head of state of Malaysia?", "Yang Pertuan Agong"),
    ("Who does the CEO of Google report to?", "Larry Page"),
    ("Who did the US president meet in 2018?", "Kim Jong Un"),
    ("Who was not the UK prime minister in 2003?", "Gordon Brown"),
    ("Who was the US president?", "Abraham Lincoln"),
    ("Who is a former president of France?", "Nicolas Sarkozy"),
    ("Who was the last king of Spain?", "Juan Carlos I"),
    ("Who is the president of France? Who is the chancellor of Germany?", "Emmanuel Macron"),
    ("When was Obama elected president?", "November 2008"),
    ("When did Theresa May resign as prime minister?", "24 May 2019"),
    ("When did Tony Blair become Labour leader?", "1994"),
    ("When did Tony Blair leave Oxford?", "1975"),
    ("When did Steve Jobs leave Apple?", "1985"),
    ("When did Tim Cook start at Apple?", "1998"),
    ("Who was US vice president during Obama's second term?", "Joe Biden"),
]


@pytest.mark.parametrize(("question", "right", "wrong"), PAIRS)
def test_a_question_is_read(question, right, wrong):
    assert_pair(question, right, wrong)


@pytest.mark.parametrize(("question", "answer"), UNREAD)
def test_a_question_about_something_else_is_never_decided(question, answer):
    result = ask(question, answer)
    assert result.verdict == "insufficient", result.explanation


def test_a_missing_timeline_is_named():
    result = ask("Who is the CEO of Starbucks?", "Brian Niccol")
    assert outcome(result) == "insufficient/not_covered"
    assert "chief executive officer of Starbucks" in result.explanation


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "facts.csv").write_text(
        "subject,relation,object,start,end\n"
        "Norvale,lighthouse_keeper,Edda Frost,2001-01-01,2010-12-31\n"
        "Norvale,lighthouse_keeper,Ulf Marr,2011-01-01,\n"
        "Norvale,toll,4.50 EUR,2015-01-01,2019-12-31\n"
        "Norvale,toll,12 EUR,2020-01-01,\n"
        "Iris Vance Koll,member of sports team,Harbour Town F.C.,2010-07-01,2015-06-30\n"
        "Iris Vance Koll,member of sports team,Real Sarn,2015-07-01,\n"
        "Iris Vance Koll,employer,Sarn Institute,2005-01-01,2009-12-31\n"
        "Iris Vance Koll,employer,Port College,2010-01-01,\n"
        "Delta Ferries Ltd,owned by,Kestrel Holdings,2000-01-01,2011-12-31\n"
        "Delta Ferries Ltd,owned by,Marlin Partners,2012-01-01,\n"
        "Delta Ferries Ltd,headquarters location,Sarnport,2000-01-01,\n"
        "Sarnport,country,Orland,2000-01-01,2009-12-31\n"
        "Sarnport,country,Vestria,2010-01-01,\n"
        "Sarnport,name,Old Sarn,2000-01-01,2009-12-31\n"
        "Sarnport,name,Sarn Haven,2010-01-01,\n"
        "Iris Vance Koll,spouse,Jon Reed,2000-01-01,2009-12-31\n"
        "Iris Vance Koll,spouse,Max Dale,2010-01-01,\n"
        "Iris Vance Koll,birthplace,Sarnport,,\n"
        "Germany,P6,Gita Rahn,2000-01-01,2009-12-31\n"
        "Germany,P6,Otto Senn,2010-01-01,\n"
    )
    (folder / "offices.csv").write_text(
        "office,holder,start,end\n"
        "Keeper of the Great Seal,Ann Lode,2000-01-01,2009-12-31\n"
        "Keeper of the Great Seal,Bo Tarn,2010-01-01,\n"
        "Prime Minister of the Kingdom of Orland,Cy Holt,2000-01-01,2009-12-31\n"
        "Prime Minister of the Kingdom of Orland,Di Vance,2010-01-01,\n"
    )
    tables = [folder / "facts.csv", folder / "offices.csv"]
    tkg.build_capture(tables, folder / "capture", cut="2025-01-01", published="2025-01-01", licence="CC0-1.0")
    return tkg.Verifier(folder / "capture")


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("Who was the lighthouse keeper of Norvale in 2005?", "Edda Frost", "Ulf Marr"),
        ("What is the toll of Norvale?", "The toll is 12 EUR.", "It is €4.50."),
        ("Which club did Iris Koll play for in 2012?", "Harbour Town", "She was playing for Real Sarn."),
        ("Who did Koll work for in 2007?", "The Sarn Institute", "Port College"),
        ("Where did the goalkeeper Iris Vance Koll work after Sarn Institute?", "Port College", "Sarn Institute"),
        ("Who owned Delta Ferries in 2005?", "Kestrel Holdings", "Marlin Partners"),
        ("Delta Ferries is owned by whom?", "Marlin Partners", "Kestrel Holdings"),
        ("What is the country of Sarnport?", "Vestria", "Orland"),
        ("What was the name of Sarnport in 2005?", "Old Sarn", "Sarn Haven"),
        ("Who was married to Iris Koll in 2005?", "Jon Reed", "Max Dale"),
        ("Who is Iris Koll married to?", "She is married to Max Dale.", "Her husband is Jon Reed."),
        ("Where was Iris Koll born?", "She was born in Sarnport.", "Koll was born in Norvale."),
        ("Who is the German head of government?", "Otto Senn", "Gita Rahn"),
        ("Who was Keeper of the Great Seal in 2005?", "Ann Lode", "Bo Tarn"),
        ("Who is the Prime Minister of the Kingdom of Orland?", "Di Vance", "Cy Holt"),
    ],
)
def test_a_tables_own_relations_are_asked_by_name(own, question, right, wrong):
    assert_pair(question, right, wrong, verifier=own)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who is the mayor of Norvale?", "Jon Brandt"),
        ("What is Germany famous for?", "Otto Senn"),
        ("Who does Delta Ferries own?", "Kestrel Holdings"),
        ("Who did Iris Koll play against in 2012?", "Real Sarn"),
        ("Where is Delta Ferries headquartered?", "Northern Orland"),
        ("What is the toll of Norvale?", "13 USD"),
    ],
)
def test_an_unrelated_question_is_not_matched_to_what_a_subject_has(own, question, answer):
    assert ask(question, answer, verifier=own).verdict == "insufficient"

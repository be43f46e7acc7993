"""Where each target starts from."""

import random

from tkg.capture.manifest import MANIFEST_FILE
from tkg.capture.opening import STARTER

_DATES = """
2019-03-24 | 2019-03 | 2019 | -0044-03-15 | 44 BC | the 1980s | Q3 2019 | 24/03/2019 | 43548 | 1553385600 | 20190324
| Sunday, 24th March 2019 1:05 PM CET | 2019-03-24T23:30:00.5-08:00 | 2019年3月24日 | [2019-03-01..2019-05-31]
| 0001-01-01T00:00:00+14:00 | 9999-12-31T23:59:59Z | 2019-W12-7 | 2019-00-00
"""
_TIMES = """
next Friday or Saturday | in the early 1990s | from March 3 to 5, 1997 | two and a half years ago | 1952-98
| the last Monday of May 2020 | the day after Easter 2021, and three weeks later | since the 19th century
| between 44 BC and AD 14 | Q3 of fiscal 2019 | the first half of last year | winter 2019/20 | '98 | 1997..2007
| 9999 years from now | the week before Christmas | 03/04/2021 at 5pm | for the past 0 days
"""
_TABLES = """
subject,relation,object,start,end,acting,ordinal,confirmed,published,id,qualifiers
Eastby,mayor,"Oak, Ann",2001-05,2009,no,3rd,,2020-01-01,f1,"{""party"": ""Red""}"
Eastby,mayor,Bo Birch,1 May 2009,present,yes,4,2024-01-01,,f2,
Bo Birch,date of death,2023,,,,,,,f3,
| sep=;
Officers
office;holder;start;end;scheduled;object_id
Mayor of Eastby;Ann Oak;25/12/2001;unknown;x;Q5
| {"subject": "Eastby", "relation": "population", "object": 1200, "start": -44, "timeless": false}
{"subject": "Eastby", "relation": "P6", "object": "Ann Oak", "source": ["table"], "subject_id": "Q1"}
| {"data": [{"name": "Ann Oak", "aliases": ["Annie"], "id": "p1", "wikidata": "Q5"}]}
| subject\trelation\tseats\trole\tcomplete_from\tfrom_first
Eastby\tmayor\t2\thead\t2001\ttrue
| id,published,licence,series,url
s1,2020-01-01 10:00,MIT,a,
"""
_CASES = """
{"id": 1, "question": "Who?", "answer": "Ann", "asked_at": 1553385600, "expected": ["pass"], "metadata": {"at": "2001"}}
{"claim": "x", "rubric": [{"criterion": "y", "points": -1}], "proposition": {"subject": "a", "relation": "b"}}
| question,response,Correct Answers,rubric,messages
Who?,Ann,"['a' 'b']","- one",User: hello
| [{"from": "human", "value": [{"type": "text", "text": "Who?"}], "ts": "2020-01-01"}, {"role": "ai", "content": null}]
| [{"current_node": "b", "mapping": {"b": {"parent": "a", "children": [],
"message": {"author": {"role": "user"}, "create_time": 1.6e9, "content": {"parts": ["Who?"]}}}}}]
| {"samples": [{"id": 1, "epoch": 1, "input": "Who?", "target": ["Ann"], "events": [{"timestamp": "2020-01-01"}],
"output": {"model": "m", "choices": [{"message": {"content": "Ann"}}]}}]}
| {"Data": [{"Question": "Who?", "Answer": {"Value": "Ann", "Aliases": ["Annie"]}}]}
| conversation_id,role,content,timestamp
1,user,Who?,2020-01-01
| System: Be brief.
User: Who?
"""
_CONVERSATIONS = """
u Tony Blair is prime minister. @2020-01-01
m Noted.
q And two years later, who heads the WTO?
a Not Mike Moore, but Pascal Lamy, who succeeded Supachai in 2005.
| s Today is 3 May 2021.
u My interview is next Friday. @2021-05-01T10:00:00+02:00
q What date was the interview?
a 7 May 2021
| c Barack Obama served as US president from 2009 to 2017, before Donald Trump.
p 2009..2017
| q Who was the first UN Secretary-General, and who came after him?
a Either Trygve Lie or nobody
t 2024-01-01
| q When did Angela Merkel become chancellor of Germany?
a In late 2005, while Chirac was president of France.
r Should not say that Merkel is currently the chancellor
| u I'm writing about the Thatcher years. No, I meant 1999.
q Was Bill Clinton the 42nd president throughout that time?
a Yes, since 1993.
| q How long was Gordon Brown the UK's PM?
a About three years
"""


def _parted(text: str) -> list[bytes]:
    return [seed.strip().encode() for seed in text.split("|")]


SEEDS = {
    "dates": _parted(_DATES),
    "times": _parted(_TIMES),
    "tables": _parted(_TABLES),
    "manifests": [(STARTER / MANIFEST_FILE).read_bytes().rpartition(b'"seal"')[0]],
    "cases": _parted(_CASES),
    "verify": _parted(_CONVERSATIONS),
    "clauses": [random.Random(seed).randbytes(4 + seed % 12) for seed in range(150)],
    "quantities": _parted("$1.29B | 1,288 million USD | 4.25-4.50% | about 25 basis points | over 3 km | 78 cents"),
}

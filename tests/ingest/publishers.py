"""Small invented files in the layouts of the world recipe's sources, by the address that each is published at."""

import io
import json
import tarfile

RAW, ARCHIVE = "raw.githubusercontent.com/{}/HEAD/{}", "codeload.github.com/{}/tar.gz/HEAD"
FRED = "fred.stlouisfed.org/graph/fredgraph.csv?id={}"


def tar(files, top="repository-HEAD/"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            member = tarfile.TarInfo(top + name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


QUILL = """---
title: Apache Quill
category: lang
alternate_urls: [/quillbase]
releases:
  - {releaseCycle: "4.0", releaseLabel: Four, releaseDate: 2999-01-01, eol: false}
  - {releaseCycle: 3.10, releaseDate: 2023-10-09, eol: 2999-10-31, latest: 3.10.3, latestReleaseDate: 2024-04-15}
  - {releaseCycle: 3.9, codename: Heron, releaseDate: 2022-09-12, eol: 2024-03-01, latest: 3.9.9, latestReleaseDate: 2024-02-01}
---
The page's own text: not YAML: [
"""  # noqa: E501
PATCHES = {"3.9.4": "2023-02-20", "3.10.0": "2023-10-02", "3.9.9": "2024-02-01", "4.0.0": "2024-04-01"}


def race(year, number, place, day, winner=None):
    folder = f"src/data/seasons/{year}/races/0{number}-{place}/"
    files = {folder + "race.yml": f"round: {number}\ndate: {year}-{day}\ngrandPrixId: {place}\n"}
    results = f"- {{position: 1, driverId: {winner}, constructorId: comet, points: 25}}"
    return files | ({folder + "race-results.yml": results} if winner else {})


STANDINGS = "- {{position: 1, driverId: {}, points: 50}}\n- {{position: 2, driverId: {}, points: 0}}"
FORMULA_1 = {
    **race(2022, 1, "korvenna", "04-03", "oak"),
    **race(2022, 2, "indianapolis", "11-20", "oak"),
    **race(2023, 1, "korvenna", "04-02", "elm"),
    **race(2023, 2, "indianapolis", "11-19"),
    "src/data/seasons/2022/driver-standings.yml": STANDINGS.format("oak", "elm"),
    "src/data/seasons/2023/driver-standings.yml": STANDINGS.format("elm", "oak"),
    "src/data/drivers/oak.yml": "{id: oak, name: Ann Oak, fullName: Ann May Oak}",
    "src/data/drivers/elm.yml": "id: elm\nname: Bo Elm\nfullName: Bo Elm",
    "src/data/constructors/comet.yml": "id: comet\nname: Comet\nfullName: Comet Racing",
    "src/data/grands-prix/k.yml": "id: korvenna\nname: Korvenna\nfullName: Korvennan Grand Prix\nshortName: K GP",
    "src/data/grands-prix/i.yml": "id: indianapolis\nname: Indy\nfullName: Indianapolis 500\nshortName: Indy 500",
}


def cup(name, day, **score):
    final = {"round": "Final", "date": day, "team1": "Korvenna", "team2": "Sundrel", "score": score}
    return json.dumps({"name": name, "matches": [final]})


CUPS = {
    "2014/worldcup.json": cup("World Cup 2014", "2014-07-13", ft=[2, 1]),
    "2018/worldcup.json": cup("World Cup 2018", "2018-07-15", ft=[1, 1], et=[1, 1], p=[2, 4]),
    "2021/worldcup.json": cup("Club World Cup 2021", "2021-07-15", ft=[3, 0]),
    "2022/worldcup.json": cup("World Cup 2022", "2022-12-18"),
}
OSCARS = """\
Ceremony\tYear\tClass\tCanonicalCategory\tFilm\tName\tNominees\tNomineeIds\tWinner\tDetail
1\t2019\tTitle\tBEST PICTURE\tPaper Orchard\tCy Fir\tCy Fir\tnm1\tTrue\t
1\t2019\tTitle\tBEST PICTURE\tNine Lanterns\tDi Ash\tDi Ash\tnm2\t\t
2\t2020\tTitle\tBEST PICTURE\tWinter Ledger\tDi Ash\tDi Ash\tnm2\tTrue\t
2\t2020\tWriting\tWRITING (Original Screenplay)\tAmber Tide\tx\tEd Yew|Cy B. Fir\tnm3|nm1\tTrue\t
"""
LAUREATE = {"knownName": {"en": "Hal Teak"}, "nobelPrizes": [{"awardYear": "2023", "category": {"en": "Physics"}}]}
CONGRESS = """\
- id: {bioguide: A1, wikidata: Q900001, wikipedia: Ida Pine (politician)}
  name: {first: Ida, last: Pine, nickname: Idy, official_full: Ida R. Pine}
  terms:
  - {type: rep, start: '2009-01-06', end: '2011-01-03', state: GA, district: 12}
  - {type: sen, start: '2011-01-05', end: '2017-01-03', state: GA}
  - {type: sen, start: '2017-01-05', end: '2023-01-03', state: GA}
  - {type: sen, start: '2023-01-03', end: '2999-01-03', state: GA}
  leadership_roles:
  - {title: Senate Majority Leader, chamber: senate, start: '2023-02-01'}
"""


def governor(name, start, end):
    role = f"{{type: governor, start_date: '{start}', end_date: '{end}'}}"
    return f"name: {name}\nfamily_name: {name.split()[1]}\nroles: [{role}]"


GOVERNORS = {
    "data/oh/executive/a.yml": governor("Jo Lime", "2019-01-14", "2023-01-01"),
    "data/oh/retired/b.yml": governor("Kit Plum", "2011-01-10", "2019-01-14"),
    "data/ut/executive/c.yml": governor("Lu Reed", "2024-01-08", "2999-01-01"),
}
HISTORY = "governor,state,time_in_office\nMo Q. Sage,Ohio,2003 - 2011\nKit R. Plum,Ohio,2011 - 2019\n"
REGIONS = {
    "MT": [{"EUR": {"_from": "2008-01-01"}}, {"MTL": {"_from": "1968-06-07", "_to": "2008-01-31"}}],
    "GE": [{"GEL": {"_from": "1995-09-23"}}, {"EUR": {"_from": "2001-01-01", "_tender": "false"}}],
}
CURRENCIES = {"EUR": "Euro", "MTL": "Maltese Lira", "GEL": "Georgian Lari"}
CLDR = "unicode-org/cldr-json", "cldr-json/cldr-{}.json"
WORLD_BANK = 'Country Name,Country Code,Year,Value\n"Korea, Rep.",KOR,2020,{}\nHigh income,HIC,2020,1\n'


def in_english(section, content):
    return json.dumps({"main": {"en": {section: content}}})


def files():
    fjelstul, nobel = "jfjelstul/worldcup", "mbarbag/nobel-prize-api-data-engineering"
    versions = {"versions": {name: {"name": name, "date": day} for name, day in PATCHES.items()}}
    found = {
        ARCHIVE.format("endoflife-date/endoflife.date"): tar({"products/quill.md": QUILL, "README.md": "No YAML."}),
        ARCHIVE.format("endoflife-date/release-data"): tar({"releases/quill.json": json.dumps(versions)}),
        ARCHIVE.format("f1db/f1db"): tar(FORMULA_1),
        ARCHIVE.format("openfootball/worldcup.json"): tar(CUPS),
        ARCHIVE.format("openstates/people"): tar(GOVERNORS),
        ARCHIVE.format("stringertheory/special-days"): tar(
            {"src/special_days/data/oscars.json": '{"2020": ["2020-02-09"], "2021": ["2021-04-25"]}'}
        ),
        RAW.format(fjelstul, "data-csv/tournaments.csv"): (
            "tournament_id,tournament_name,year,start_date,end_date\nW,Women's World Cup,2019,2019-06-07,2019-07-07"
        ),
        RAW.format(fjelstul, "data-csv/tournament_standings.csv"): "tournament_id,position,team_name\nW,1,Sundrel",
        RAW.format(fjelstul, "data-csv/host_countries.csv"): "tournament_id,team_name\nW,Korvenna",
        RAW.format(fjelstul, "data-csv/award_winners.csv"): (
            "tournament_id,award_name,family_name,given_name\nW,Golden Ball,Nia,not applicable"
        ),
        RAW.format("DLu/oscar_data", "oscars.csv"): OSCARS,
        RAW.format(nobel, "nobel_prizes.csv"): (
            "year,category,date_awarded,laureate_id\n2021,Physics,,\n2022,Physics,2011-10-04,7\n"
            "2020,Peace,2020-10-09,994"
        ),
        RAW.format(nobel, "laureates.csv"): "laureate_id,known_name\n7,Gus Alder\n994,",
        "api.nobelprize.org/2.1/laureates?limit=5000": json.dumps({"laureates": [LAUREATE], "meta": {"count": 1}}),
        RAW.format("unitedstates/congress-legislators", "legislators-current.yaml"): CONGRESS,
        RAW.format("jacobkap/governors", "data/united_states_governors_1775_2020.csv"): HISTORY,
        RAW.format(CLDR[0], CLDR[1].format("core/supplemental/currencyData")): json.dumps(
            {"supplemental": {"currencyData": {"region": REGIONS}}}
        ),
        RAW.format(CLDR[0], CLDR[1].format("numbers-full/main/en/currencies")): in_english(
            "numbers", {"currencies": {code: {"displayName": name} for code, name in CURRENCIES.items()}}
        ),
        RAW.format(CLDR[0], CLDR[1].format("localenames-full/main/en/territories")): in_english(
            "localeDisplayNames", {"territories": {"MT": "Malta", "GE": "Georgia"}}
        ),
        RAW.format("datasets/population", "data/population.csv"): WORLD_BANK.format(51836239),
        RAW.format("datasets/gdp", "data/gdp.csv"): WORLD_BANK.format("1644312831906.17"),
        FRED.format("DFEDTARL"): "observation_date,DFEDTARL\n2022-03-16,0.00\n2022-03-17,0.25\n2022-03-18,0.25",
        FRED.format("DFEDTARU"): "observation_date,DFEDTARU\n2022-03-16,0.25\n2022-03-17,0.50\n2022-03-18,0.50",
        FRED.format("DFEDTAR"): "observation_date,DFEDTAR\n2008-12-14,1.0000\n2008-12-15,1.0000",
        RAW.format("datasets/interest-rates-gb", "data/data.csv"): (
            "date,rate\n2022-11-03,3.0\n2022-08-04,1.75\n2022-09-01,1.75"
        ),
    }
    return {f"/{address}": body if isinstance(body, bytes) else body.encode() for address, body in found.items()}

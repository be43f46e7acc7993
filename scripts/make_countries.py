"""Write tkg/graph/data/countries.tsv from the countryinfo package, which is too slow to load on every run."""

from countryinfo import all_countries

from tkg.graph.catalogue import DATA
from tkg.graph.keys import name_key

HEADER = "# Written by scripts/make_countries.py from countryinfo (MIT). Names, a tab, then demonyms.\n"


def table() -> str:
    rows = set()
    for country in all_countries():
        info = country.info()
        # ISO codes such as IT, NO and AND are also words.
        names = [info["name"], *(name for name in info.get("altSpellings") or () if not name.isupper())]
        keys = [key.removeprefix("the ") for key in map(name_key, names) if key.isascii() and key]
        demonyms = filter(None, map(name_key, (info.get("demonym") or "").split(",")))
        rows.add(f"{'|'.join(dict.fromkeys(keys))}\t{'|'.join(demonyms)}\n")
    return HEADER + "".join(sorted(rows))


if __name__ == "__main__":
    (DATA / "countries.tsv").write_text(table(), encoding="utf-8")

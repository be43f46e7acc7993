-- The scratch database. Nothing in it outlives the build, so it needs no journal.
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -150000;

-- One spelling of an entity. `spelling` is the id that the name alone would have, where that is not `entity`.
CREATE TABLE mentions (
    entity TEXT, rank, name TEXT, key TEXT, kind DEFAULT 0, wikidata DEFAULT '', spelling TEXT DEFAULT ''
);
CREATE TABLE stated (
    subject TEXT, relation INTEGER, object TEXT, start_first, start_last, end_first, end_last, end_kind,
    flags, citation INTEGER, may_plan, place,
    confirmed_first, confirmed_last, ordinal, qualifiers, id TEXT, stamp, seen, edition
);
CREATE TABLE declared (
    subject TEXT, relation INTEGER, source TEXT, seats, roles, complete_first, complete_last, from_first, office TEXT,
    shape, tolerance, wordings
);
-- From `day` the office was vacant, or its holder is not known. `seats` is the catalogue's.
CREATE TABLE unheld (subject TEXT, relation INTEGER, day, citation INTEGER, seats);
-- Timelines from which a bad row, or a holder who is not known, was left out.
CREATE TABLE spoilt (subject TEXT, relation INTEGER);

-- From the order of reading to the order of the capture.
CREATE TABLE relation_numbers (draft INTEGER PRIMARY KEY, number);
CREATE TABLE citation_numbers (draft INTEGER PRIMARY KEY, number, published, superseded, flags);
CREATE TABLE source_times (source TEXT PRIMARY KEY, published, superseded);

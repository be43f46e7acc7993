-- Decide which spellings are one entity, then number the entities in order of id.
-- Ranks: 0 an alias, 1 only an id, 2 and 3 a spelling in a fact, 4 the name in a names table.

CREATE TABLE same (entity TEXT PRIMARY KEY, target TEXT) WITHOUT ROWID;

-- Entities known only by a name that something else also goes by.
CREATE TABLE shared (spelling TEXT, entity TEXT, rank, PRIMARY KEY (spelling, entity, rank)) WITHOUT ROWID;
INSERT OR IGNORE INTO shared SELECT spelling, entity, rank FROM mentions WHERE spelling != '' ORDER BY 1;
CREATE TABLE idless AS
SELECT entity, max(rank) AS rank, max(wikidata) AS wikidata FROM mentions
WHERE spelling = '' AND entity IN (SELECT spelling FROM shared) GROUP BY entity;

-- A names row with a Wikidata id is the entity that has that id.
INSERT OR IGNORE INTO same
SELECT entity, wikidata FROM mentions
WHERE spelling = '' AND wikidata != '' AND wikidata IN (SELECT entity FROM mentions WHERE entity = wikidata)
ORDER BY 1, 2;

-- A bare name is the one entity with an id that has that name.
INSERT OR IGNORE INTO same
SELECT i.entity, min(s.entity) FROM idless i JOIN shared s ON s.spelling = i.entity
WHERE s.rank > 0 AND (i.wikidata = '' OR s.entity NOT GLOB 'Q[1-9]*')
GROUP BY i.entity HAVING count(DISTINCT s.entity) = 1;

-- Failing that, and without a names row of its own, it is the one entity that has it as an alias.
CREATE TABLE aliased AS
SELECT i.entity, min(coalesce(m.target, s.entity)) AS target
FROM idless i JOIN shared s ON s.spelling = i.entity LEFT JOIN same m ON m.entity = s.entity
WHERE i.rank < 4 GROUP BY i.entity HAVING max(s.rank) = 0 AND count(DISTINCT coalesce(m.target, s.entity)) = 1;
INSERT OR IGNORE INTO same SELECT * FROM aliased;

UPDATE mentions SET entity = (SELECT target FROM same WHERE same.entity = mentions.entity)
WHERE EXISTS (SELECT 1 FROM same) AND entity IN (SELECT entity FROM same);

-- The other columns come from the row that has the max().
CREATE TABLE chosen AS
SELECT entity, name, kind, wikidata, key, max(rank || (wikidata != '') || name || wikidata || kind) > '' AS best,
       count(*) AS spellings
FROM mentions GROUP BY entity ORDER BY entity;

INSERT INTO store.entities
SELECT rowid, nullif(entity, 'name:' || replace(key, ' ', '-')), name, kind, nullif(wikidata, '') FROM chosen;

CREATE TABLE numbers (entity TEXT PRIMARY KEY, number) WITHOUT ROWID;
INSERT INTO numbers SELECT entity, rowid FROM chosen;

CREATE TABLE other_names AS
SELECT c.rowid AS entity, m.name, m.key
FROM mentions m CROSS JOIN numbers n ON n.entity = m.entity CROSS JOIN chosen c ON c.rowid = n.number
WHERE m.entity IN (SELECT entity FROM chosen WHERE spellings > 1) AND m.rank != 1 AND m.name != c.name;

INSERT INTO numbers SELECT s.entity, n.number FROM same s JOIN numbers n ON n.entity = s.target;

INSERT OR IGNORE INTO store.aliases SELECT entity, name FROM other_names ORDER BY 1, 2;
INSERT OR IGNORE INTO store.name_keys
SELECT * FROM (SELECT key, rowid FROM chosen UNION ALL SELECT key, entity FROM other_names) ORDER BY 1, 2;
INSERT OR IGNORE INTO store.reversed_keys SELECT reverse(key) FROM store.name_keys ORDER BY 1;

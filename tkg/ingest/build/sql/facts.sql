-- Date each row, find what supersedes it, and write facts and declarations in their canonical order.
-- A moment is 86400 * (day - 719163) at the start of a day. End kind 1 is open; flag 4 is a scheduled start.
-- Lines marked "format 2" are left out for a capture that needs only format 1.

-- A term left open before a vacancy may have ended at it, so its publication does not confirm it (flag 8).
-- With several seats, one that is empty says nothing of the others. Nor does one edition speak for another.
CREATE TABLE emptied AS
SELECT n.number AS subject, r.number AS relation, c.superseded, max(u.day) AS day, u.seats
FROM unheld u JOIN numbers n ON n.entity = u.subject JOIN relation_numbers r ON r.draft = u.relation
JOIN citation_numbers c ON c.draft = u.citation GROUP BY 1, 2, 3;
CREATE INDEX emptied_by_timeline ON emptied (subject, relation);
CREATE TABLE seated AS
SELECT n.number AS subject, r.number AS relation, max(d.seats = 1) AS has_one
FROM declared d JOIN numbers n ON n.entity = d.subject JOIN relation_numbers r ON r.draft = d.relation
WHERE EXISTS (SELECT 1 FROM emptied) AND d.seats IS NOT NULL GROUP BY 1, 2;
CREATE INDEX seated_by_timeline ON seated (subject, relation);
DELETE FROM emptied WHERE NOT coalesce(
    (SELECT has_one FROM seated WHERE subject = emptied.subject AND relation = emptied.relation), seats = 1, 1
);
UPDATE stated SET flags = flags | 8
WHERE rowid IN (
    SELECT s.rowid FROM stated s CROSS JOIN numbers n ON n.entity = s.subject
    CROSS JOIN relation_numbers r ON r.draft = s.relation CROSS JOIN citation_numbers c ON c.draft = s.citation
    CROSS JOIN emptied e ON e.subject = n.number AND e.relation = r.number AND e.superseded IS c.superseded
    WHERE EXISTS (SELECT 1 FROM emptied) AND s.end_kind = 1 AND s.start_first < e.day
);

-- A row cannot have been published before the things that it reports as having happened.
CREATE VIEW dated AS
SELECT s.*, s.rowid AS draft, c.number AS cited, c.superseded AS next_edition,
       CASE WHEN s.stamp IS NULL THEN c.flags ELSE 0 END AS cited_flags, max(
    coalesce(s.stamp, c.published),
    86400 * (coalesce(s.seen, 0) - 719163),
    86400 * (CASE WHEN s.may_plan THEN 0 ELSE max(coalesce(s.start_first, 0), coalesce(s.end_first, 0)) END - 719163)
) AS published
FROM stated s CROSS JOIN citation_numbers c ON c.draft = s.citation;

-- Only ids that several rows have need more thought.
CREATE TABLE versions AS
SELECT d.draft, d.id, d.published, d.cited, d.next_edition, subject.number AS subject, object.number AS object,
       json_array(subject.number, r.number, object.number, start_first, start_last, end_first, end_last, end_kind,
                  confirmed_first, confirmed_last, flags, ordinal, qualifiers, edition) AS content
FROM dated d CROSS JOIN numbers subject ON subject.entity = d.subject
CROSS JOIN numbers object ON object.entity = d.object CROSS JOIN relation_numbers r ON r.draft = d.relation
WHERE d.id IN (SELECT id FROM stated WHERE id IS NOT NULL GROUP BY id HAVING count(*) > 1);
CREATE INDEX versions_by_source ON versions (id, cited, published);
CREATE INDEX versions_by_subject ON versions (id, subject, published);
CREATE INDEX versions_by_object ON versions (id, object, published);

-- Two unrelated tables may both number their rows from 1, so a correction must share more than the id.
-- 2^62 stands for "never".
CREATE VIEW corrected AS
SELECT draft, id, content, nullif(min(
    coalesce(next_edition, 1 << 62),
    coalesce((SELECT min(published) FROM versions later
              WHERE id = v.id AND cited = v.cited AND published > v.published), 1 << 62),
    coalesce((SELECT min(published) FROM versions later
              WHERE id = v.id AND subject = v.subject AND published > v.published), 1 << 62),
    coalesce((SELECT min(published) FROM versions later
              WHERE id = v.id AND object = v.object AND published > v.published), 1 << 62)
), 1 << 62) AS superseded
FROM versions v;

-- Rows that differ, and stand side by side, get ids that differ.
CREATE TABLE revised (draft INTEGER PRIMARY KEY, id, superseded);
INSERT INTO revised
SELECT draft, id || coalesce('~' || nullif(dense_rank() OVER (PARTITION BY id, superseded ORDER BY content), 1), ''),
       superseded
FROM corrected;

INSERT INTO store.facts (
    subject, relation, start_day, start_span, object, end_day, end_span, end_kind, confirmed_day, confirmed_span,
    flags, ordinal, qualifiers, id, citation, published, superseded
    , edition -- format 2
)
SELECT DISTINCT
    subject.number, r.number, start_first, start_last - start_first, object.number, end_first, end_last - end_first,
    CASE WHEN may_plan AND 86400 * (end_first - 719163) > d.published THEN 1 ELSE end_kind END,
    confirmed_first, confirmed_last - confirmed_first,
    CASE WHEN may_plan AND 86400 * (start_first - 719163) > d.published THEN flags | 4 ELSE flags END | cited_flags,
    ordinal, qualifiers, coalesce(v.id, d.id), d.cited, d.published, coalesce(v.superseded, d.next_edition)
    , edition -- format 2
FROM dated d CROSS JOIN numbers subject ON subject.entity = d.subject
CROSS JOIN numbers object ON object.entity = d.object CROSS JOIN relation_numbers r ON r.draft = d.relation
LEFT JOIN revised v ON v.draft = d.draft
ORDER BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
    18, -- format 2
    14, 15, 16, 17;

-- A holder who was left out is missing, and must not be refuted for it.
UPDATE declared SET complete_first = NULL, complete_last = NULL, from_first = 0
WHERE (
    (SELECT number FROM numbers WHERE entity = subject), (SELECT number FROM relation_numbers WHERE draft = relation)
) IN (
    SELECT n.number, r.number
    FROM spoilt s JOIN numbers n ON n.entity = s.subject JOIN relation_numbers r ON r.draft = s.relation
);

INSERT INTO store.declarations (
    subject, relation, published, superseded, seats, roles, complete_day, complete_span, from_first, office
    , shape, tolerance, wordings -- format 2
)
SELECT DISTINCT subject.number, r.number, t.published, t.superseded, seats, roles, complete_first,
       complete_last - complete_first, from_first, office.number
    , shape, tolerance, wordings -- format 2
FROM declared d CROSS JOIN numbers subject ON subject.entity = d.subject
CROSS JOIN relation_numbers r ON r.draft = d.relation CROSS JOIN source_times t ON t.source = d.source
LEFT JOIN numbers office ON office.entity = d.office
ORDER BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
    , 11, 12, 13 -- format 2
;

INSERT OR IGNORE INTO store.wordings -- format 2
SELECT d.relation, w.value FROM store.declarations d, json_each(d.wordings) w ORDER BY 1, 2; -- format 2

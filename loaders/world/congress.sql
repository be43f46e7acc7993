-- Sitting members of Congress, with all their terms. Former members are absent, so no timeline is complete.

CREATE TABLE stints AS
SELECT id_bioguide AS person, state AS subject, 'senator' AS relation, json_extract(value, '$.start') AS start, json_extract(value, '$.end') AS finish
FROM legislators, json_each(terms) JOIN states ON code = json_extract(value, '$.state') WHERE json_extract(value, '$.type') = 'sen'
UNION ALL
SELECT id_bioguide, replace(state, ' (US state)', '') || '''s ' || CASE
           WHEN district <= 0 THEN 'at-large'
           WHEN district / 10 = 1 OR district % 10 NOT IN (1, 2, 3) THEN district || 'th'
           ELSE district || substr('stndrd', district % 10 * 2 - 1, 2) END || ' congressional district',
       'representative', json_extract(term, '$.start'), json_extract(term, '$.end')
FROM (SELECT id_bioguide, value AS term, CAST(json_extract(value, '$.district') AS INTEGER) AS district FROM legislators, json_each(terms))
JOIN states ON code = json_extract(term, '$.state') WHERE json_extract(term, '$.type') = 'rep'
UNION ALL
SELECT id_bioguide, iif(json_extract(value, '$.chamber') = 'senate', 'United States Senate', 'United States House of Representatives'),
       lower(captured(json_extract(value, '$.title'), '^(?:House |Senate )?(Speaker|President Pro Tempore|M\w+ority \w+)')),
       json_extract(value, '$.start'), json_extract(value, '$.end')
FROM legislators, json_each(leadership_roles);

-- The file is known to be current on the latest day that anyone in it took a seat.
CREATE TABLE known AS SELECT max(start) AS day FROM stints WHERE start <= published();

-- Terms that follow each other within three weeks are one spell.
CREATE TABLE spells AS
SELECT person, subject, relation, min(start) AS start, max(coalesce(finish, '9999')) AS finish FROM (
    SELECT *, sum(is_new) OVER (PARTITION BY person, subject, relation ORDER BY start) AS spell FROM (
        SELECT *, coalesce(start > date(lag(finish) OVER (PARTITION BY person, subject, relation ORDER BY start), '+21 days'), 0) AS is_new
        FROM stints WHERE relation IS NOT NULL AND start <= published()
    )
) GROUP BY person, subject, relation, spell;

CREATE TABLE people AS
SELECT id_bioguide AS person, id_wikidata, name_first, name_last, name_nickname, name_official_full,
       coalesce(replaced(id_wikipedia, ' \(.*', ''), name_first || ' ' || name_last) AS name
FROM legislators;

-- A sitting member's end is only planned.
INSERT INTO facts (subject, relation, object, object_id, start, "end", confirmed, scheduled)
SELECT subject, relation, name, 'bioguide:' || person, start, iif(finish <= day OR finish > published(), nullif(finish, '9999'), NULL),
       iif(finish > day, day, NULL), finish > published()
FROM spells JOIN people USING (person), known;

INSERT INTO timelines (subject, relation, seats, wordings)
SELECT DISTINCT subject, relation, iif(relation = 'senator', 2, 1), CASE relation
    WHEN 'senator' THEN 'US senator|U.S. senator|United States senator'
    WHEN 'representative' THEN 'US representative|congressman|congresswoman|member of Congress' END
FROM facts;

INSERT INTO names (id, name, wikidata, aliases)
SELECT 'bioguide:' || person, name, id_wikidata,
       name_first || ' ' || name_last || coalesce('|' || name_official_full, '') || coalesce('|' || name_nickname || ' ' || name_last, '')
FROM people WHERE person IN (SELECT person FROM spells);

INSERT INTO names (name, aliases)
SELECT DISTINCT subject, replace(subject, ' congressional', '') || '|' || replace(subject, '''s ', ' ') || '|' || replace(replace(subject, ' congressional', ''), '''s ', ' ')
FROM facts WHERE relation = 'representative';

INSERT INTO names (name, aliases) VALUES
    ('United States Senate', 'US Senate|U.S. Senate|Senate'),
    ('United States House of Representatives', 'US House of Representatives|U.S. House of Representatives|US House|U.S. House|House of Representatives|House');

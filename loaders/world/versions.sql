-- Software: each cycle's release and end of support, and the latest version on any day.

CREATE TABLE released AS
SELECT captured(member, '([^/]+)\.md$') AS slug, title, category, alternate_urls, release_cycle AS cycle, release_label,
       codename, date(release_date) AS day, date(eol) AS eol, latest, date(latest_release_date) AS latest_day,
       release_cycle REGEXP '^\d+(\.\d+)*$' AS is_numbered
FROM cycles WHERE date(release_date) <= published();

-- The repository is updated daily, so its latest release of anything dates it.
CREATE TABLE known AS SELECT max(coalesce(latest_day, day)) AS day FROM released WHERE NOT coalesce(latest_day, day) > published();

-- A product whose cycles are numbered may have an odd one, such as Android's "4.4w".
DELETE FROM released WHERE NOT is_numbered AND slug IN (
    SELECT slug FROM released GROUP BY slug HAVING avg(is_numbered) >= 0.8 AND max(day) = max(iif(is_numbered, day, ''))
);

-- People call SQL Server 16.0 "2022", and a true answer would then be refuted.
CREATE TABLE numbered AS
SELECT slug, title, min(version_order(cycle)) AS lowest, max(version_order(cycle)) AS highest FROM released
WHERE category != 'device' GROUP BY slug
HAVING min(is_numbered) AND NOT coalesce(max(coalesce(release_label, codename) REGEXP '^20\d\d\b' AND cycle NOT GLOB '20[0-9][0-9]*'), 0);

INSERT INTO facts (subject, relation, object, start, confirmed, qualifiers)
SELECT r.title, 'release', cycle, day, (SELECT day FROM known), iif(codename IS NULL, NULL, json_object('code name', codename))
FROM released r JOIN numbered USING (slug);

INSERT INTO facts (subject, relation, object, start, confirmed, scheduled)
SELECT r.title, 'end of support', cycle, eol, iif(eol > known.day, NULL, known.day), eol > known.day
FROM released r JOIN numbered USING (slug), known
WHERE eol > '1970' AND (eol <= known.day OR eol > published());

-- A version's tag may be days older than its cycle's release, and a version above every cycle is a preview.
CREATE INDEX released_by_cycle ON released (slug, cycle);
CREATE TABLE versions AS
SELECT slug, cycle AS version, day, 'cycles' AS source FROM released
UNION ALL
SELECT slug, latest, max(day, latest_day), 'cycles' FROM released WHERE latest || '.' LIKE cycle || '.%'
UNION ALL
SELECT p.slug, name, max(date(p.date), coalesce(minor.day, major.day, '')), 'cycles;patches'
FROM (SELECT captured(member, '([^/]+)\.json$') AS slug, name, date FROM patches) p
JOIN numbered USING (slug)
LEFT JOIN released minor ON minor.slug = p.slug AND minor.cycle = captured(name, '^\d+\.\d+')
LEFT JOIN released major ON major.slug = p.slug AND major.cycle = captured(name, '^\d+')
WHERE version_order(name) BETWEEN lowest AND highest || '.~';

-- A patch to an older cycle does not become the latest version.
CREATE TABLE highest AS
SELECT slug, day, version, source, max(version_order(version)) AS rank FROM versions
WHERE version REGEXP '^\d{1,8}(\.\d{1,8}){0,4}$' AND day <= (SELECT day FROM known) GROUP BY slug, day;

CREATE TABLE advances AS
SELECT * FROM (
    SELECT *, max(rank) OVER (PARTITION BY slug ORDER BY day ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS before
    FROM highest
) WHERE before IS NULL OR rank > before;

INSERT INTO facts (subject, relation, object, start, confirmed, source)
SELECT title, 'latest version', version, day, iif(day = max(day) OVER (PARTITION BY slug), (SELECT day FROM known), NULL), source
FROM advances JOIN numbered USING (slug);

INSERT INTO timelines (subject, relation, shape)
SELECT DISTINCT subject, relation, iif(relation = 'latest version', 'state', 'event') FROM facts;

-- A product also goes by its addresses on the site, and without its maker's name, unless that leaves a plain word.
INSERT INTO names (name, aliases)
SELECT title, group_concat(alias, '|') FROM (
    SELECT title, replace(slug, '-', ' ') AS alias FROM numbered
    UNION
    SELECT title, coalesce(
        captured(title, '^(?:Adobe|Apache|Apple|Google|Hashicorp|Microsoft|Ruby on) (.+)'),
        captured(title, '^(?!Amazon)(.+) (?:Engine|Framework|Linux|OS|Server)$')
    ) FROM numbered
    UNION
    SELECT r.title, replace(ltrim(value, '/'), '-', ' ') FROM released r JOIN numbered USING (slug), json_each(alternate_urls)
)
WHERE lower(alias) NOT IN (SELECT lower(title) FROM numbered) AND length(alias) > 2 AND lower(alias) NOT IN (
    'ack', 'alma', 'alpine', 'ant', 'argo', 'artemis', 'beats', 'boundary', 'cake', 'camel', 'clear', 'cockroach',
    'concrete', 'consul', 'craft', 'exchange', 'gorilla', 'heartbeat', 'hop', 'http', 'kong', 'lam', 'lineage', 'mac',
    'mint', 'neptune', 'nexus', 'office', 'oracle', 'packer', 'phoenix', 'renovate', 'rocky', 'sonar', 'spring', 'tofu',
    'vault', 'zulu'
)
GROUP BY title;

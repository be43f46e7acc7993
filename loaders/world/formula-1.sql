-- Formula 1: the winner of each Grand Prix, and each finished season's champions.

-- Two races took their city's name in 2021, and people still use the country's.
CREATE TABLE calendar AS
SELECT captured(member, '^seasons/(\d+)') AS season, captured(member, '^(.*)/') AS race, CAST(round AS INTEGER) AS round,
       date AS day, CASE grand_prix_id WHEN 'sao-paulo' THEN 'brazil' WHEN 'mexico-city' THEN 'mexico' ELSE grand_prix_id END AS grand_prix_id
FROM races;
CREATE TABLE placings AS SELECT captured(member, '^(.*)/') AS race, position, driver_id, constructor_id, points FROM results;
CREATE INDEX placings_by_race ON placings (race, position);
CREATE TABLE run AS SELECT * FROM calendar WHERE race IN (SELECT race FROM placings WHERE position = '1');

-- No result is missing up to the eve of the first race that has none.
CREATE TABLE known AS
SELECT max(last, min(published(), coalesce((SELECT date(min(day), '-1 day') FROM calendar WHERE day > last), last))) AS day
FROM (SELECT max(day) AS last FROM run);

-- The driver and the constructor are both said to win a race.
-- The Indianapolis 500 counted for the championship only until 1960, and has been run ever since.
INSERT INTO facts (subject, relation, object, start, edition, confirmed)
SELECT DISTINCT g.full_name, 'winner', value, day, season, (SELECT day FROM known)
FROM run JOIN placings p USING (race) JOIN grands_prix g ON g.id = grand_prix_id
JOIN drivers d ON d.id = driver_id JOIN constructors c ON c.id = constructor_id, json_each(json_array(d.name, c.name))
WHERE position = '1' AND g.id != 'indianapolis';

-- Until 1981 a Grand Prix was sometimes run outside the championship, and so is not in the data.
INSERT INTO timelines (subject, relation, shape, complete_from)
SELECT subject, relation, 'event', max(min(start), '1982-01-01') FROM facts GROUP BY subject;

INSERT INTO names (name, aliases)
SELECT full_name, short_name || '|' || name || ' Grand Prix|' || name || ' GP' FROM grands_prix
WHERE full_name IN (SELECT subject FROM facts);

INSERT INTO names (name, aliases)
SELECT * FROM (VALUES
    ('Brazilian Grand Prix', 'São Paulo Grand Prix|São Paulo GP'), ('Mexican Grand Prix', 'Mexico City Grand Prix|Mexico City GP'),
    ('United States Grand Prix', 'US Grand Prix|US GP|U.S. Grand Prix'), ('Las Vegas Grand Prix', 'Vegas Grand Prix|Vegas GP')
) WHERE column1 IN (SELECT subject FROM facts);

-- First place in an unfinished season is only the lead.
CREATE TABLE top AS
SELECT captured(member, '^seasons/(\d+)') AS season, captured(member, '(\w+)-standings') AS kind,
       max(iif(position = '1', entrant, NULL)) AS champion, max(iif(position = '2', entrant, NULL)) AS second,
       total(points * ((position = '1') - (position = '2'))) AS margin
FROM standings GROUP BY member
HAVING season IN (SELECT season FROM calendar GROUP BY season HAVING max(day) <= (SELECT max(day) FROM run));

-- A title is often won before the last race. It cannot be safe before half-way, nor, in the years when every result
-- counted, while the runner-up could still draw level. Leads are worked back from the final margin, since the results
-- lack the points from sprints.
CREATE TABLE leads AS
SELECT season, day, count(*) OVER later AS races_left, margin - total(gained) OVER later AS lead FROM (
    SELECT season, day, round, margin, total(points * ((driver_id = champion) - (driver_id = second))) AS gained
    FROM run JOIN placings USING (race) JOIN top USING (season) WHERE kind = 'driver' GROUP BY race
) WINDOW later AS (PARTITION BY season ORDER BY round ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING);

CREATE TABLE titles AS
SELECT season, kind, champion, (SELECT max(day) FROM run WHERE season = top.season) AS last, iif(
    kind = 'driver' AND season > '1990',
    (SELECT min(day) FROM leads WHERE season = top.season AND lead >= races_left * iif(season < '2010', 10, 25)),
    (SELECT min(day) FROM run WHERE season = top.season AND round > (SELECT max(round) / 2 FROM run WHERE season = top.season))
) AS first
FROM top;

CREATE TABLE championships (kind, title, aliases);
INSERT INTO championships VALUES
    ('driver', 'Formula One World Drivers'' Championship',
     'Formula One|Formula 1|F1|Formula One World Championship|Formula 1 World Championship|F1 World Championship'),
    ('constructor', 'Formula One World Constructors'' Championship', 'F1 Constructors'' Championship|Constructors'' Championship');

INSERT INTO facts (subject, relation, object, start, edition, confirmed)
SELECT title, 'winner', iif(kind = 'driver', (SELECT name FROM drivers WHERE id = champion), (SELECT name FROM constructors WHERE id = champion)),
       iif(first < last, '[' || first || '..' || last || ']', last), season,
       iif(season = max(season) OVER (), min((SELECT day FROM known), (season + 1) || '-07-01'), NULL)
FROM titles JOIN championships USING (kind);

INSERT INTO timelines (subject, relation, shape, complete_from, from_first)
SELECT title, 'winner', 'event', min(season) || '-01-01', min(season) = iif(kind = 'driver', '1950', '1958')
FROM titles JOIN championships USING (kind) GROUP BY kind;

INSERT INTO names (name, aliases) SELECT title, aliases FROM championships;
INSERT INTO names (name, aliases) SELECT name, full_name FROM drivers WHERE name IN (SELECT object FROM facts);

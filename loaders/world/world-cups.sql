-- The men's and women's World Cups: the first three, the hosts and the main awards.

CREATE TABLE cups AS
SELECT tournament_id, year, start_date, iif(tournament_name LIKE '%Women%', 'FIFA Women''s World Cup', 'FIFA World Cup') AS cup,
       replace(end_date, '1962-07-17', '1962-06-17') AS end_date  -- the source has that final a month late
FROM tournaments WHERE end_date <= published();

INSERT INTO facts (subject, relation, object, start, edition)
SELECT cup, CASE position WHEN '1' THEN 'winner' WHEN '2' THEN 'runner-up' ELSE 'third place' END, team_name, end_date, year
FROM standings JOIN cups USING (tournament_id) WHERE position IN ('1', '2', '3');

INSERT INTO facts (subject, relation, object, start, "end", edition)
SELECT cup, 'host country', team_name, start_date, end_date, year FROM hosts JOIN cups USING (tournament_id);

INSERT INTO facts (subject, relation, object, start, edition)
SELECT cup || ' ' || award_name, 'winner', iif(given_name = 'not applicable', '', given_name || ' ') || family_name, end_date, year
FROM awards JOIN cups USING (tournament_id) WHERE award_name IN ('Golden Ball', 'Golden Boot', 'Golden Glove');

UPDATE facts SET confirmed = coalesce("end", start)
WHERE edition = (SELECT max(edition) FROM facts later WHERE subject = facts.subject AND relation = facts.relation);

INSERT INTO timelines (subject, relation, shape, complete_from, from_first)
SELECT subject, relation, 'event', min(start), subject IN (SELECT cup FROM cups) FROM facts GROUP BY subject, relation;

INSERT INTO names (name, aliases) VALUES
    ('FIFA World Cup', 'World Cup|football World Cup|men''s World Cup'), ('FIFA Women''s World Cup', 'Women''s World Cup'),
    ('Germany', 'West Germany'), ('China', 'China PR');
INSERT INTO names (name, aliases)
SELECT DISTINCT subject, substr(subject, length('FIFA ') + 1) FROM facts WHERE subject LIKE '% Golden %';

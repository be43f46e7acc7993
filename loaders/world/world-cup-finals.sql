-- The men's World Cup, from its finals. The tournament of 1950 had none. An unplayed final has no score.

CREATE TABLE finals AS
SELECT captured(name, '\d{4}') AS year, date, replace(team1, 'USA', 'United States') AS team1,
       replace(team2, 'USA', 'United States') AS team2, json_extract(score, '$[0]') - json_extract(score, '$[1]') AS margin
FROM (SELECT *, coalesce(score_p, score_et, score_ft) AS score FROM matches)
WHERE round = 'Final' AND name REGEXP '^(FIFA )?World Cup \d{4}' AND margin != 0;

INSERT INTO facts (subject, relation, object, start, edition, confirmed)
SELECT 'FIFA World Cup', relation, iif((margin > 0) = (relation = 'winner'), team1, team2), date, year,
       iif(date = max(date) OVER (), date, NULL)
FROM finals, (SELECT 'winner' AS relation UNION ALL SELECT 'runner-up');

INSERT INTO timelines (subject, relation, shape) SELECT DISTINCT subject, relation, 'event' FROM facts;
INSERT INTO names (name, aliases) VALUES
    ('FIFA World Cup', 'World Cup|football World Cup|men''s World Cup'), ('Germany', 'West Germany');

-- The federal funds target: one rate until December 2008, and a range since. The files have a row for each day,
-- with a full stop where there is no figure.

CREATE TABLE daily AS
SELECT iso_date(day) AS day, printf('%.2f-%.2f%%', number(lower_bounds.rate), number(upper_bounds.rate)) AS target, 'lower_bounds' AS source
FROM lower_bounds JOIN upper_bounds USING (day) WHERE lower_bounds.rate != '.' AND upper_bounds.rate != '.'
UNION ALL
SELECT iso_date(day), replaced(printf('%.4f', number(rate)), '0?0$', '') || '%', 'targets' FROM targets WHERE rate != '.';

CREATE TABLE changes AS
SELECT * FROM (SELECT *, lag(target) OVER (ORDER BY day) AS before FROM daily) WHERE target IS NOT before;

INSERT INTO facts (subject, relation, object, start, confirmed, source)
SELECT column1, 'policy rate', target, day, iif(day = max(day) OVER (), (SELECT max(day) FROM daily), NULL), source
FROM changes, (VALUES ('Federal Reserve'), ('United States'));

INSERT INTO timelines (subject, relation, shape, wordings) VALUES
    ('Federal Reserve', 'policy rate', 'state', 'federal funds rate|fed funds rate|federal funds target rate|fed funds target rate|federal funds target range|fed funds target range|funds target range|funds target'),
    ('United States', 'policy rate', 'state', NULL);
INSERT INTO names (name, aliases) VALUES ('Federal Reserve', 'Fed|US Federal Reserve|FOMC|Federal Open Market Committee|federal funds');

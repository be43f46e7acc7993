-- US governors: recent ones to the day, and those before them by year.

CREATE TABLE known AS SELECT max(start_date) AS day FROM roles WHERE start_date <= published();

CREATE TABLE recent AS
SELECT state, name, family_name, start_date, end_date, lag(end_date) OVER succession AS vacated,
       member LIKE '%/executive/%' AND lead(name) OVER succession IS NULL AS is_sitting
FROM roles JOIN states ON code = upper(captured(member, '^data/(\w+)/'))
WHERE type = 'governor' AND start_date <= published() WINDOW succession AS (PARTITION BY state ORDER BY start_date);

-- A sitting governor's end is a plan, and often a rough one. Where it has passed, nobody has updated the state: the
-- governor may have left or been re-elected, and is confirmed only until shortly before it.
INSERT INTO facts (subject, relation, object, start, "end", confirmed, source)
SELECT state, 'governor', name, iif(vacated BETWEEN start_date AND date(start_date, '+1 month'), vacated, start_date),
       iif(is_sitting, NULL, coalesce(end_date, 'unknown')),
       iif(is_sitting, max(start_date, min(day, coalesce(date(end_date, '-21 days'), day))), NULL), 'roles'
FROM recent, known;

CREATE TABLE earlier AS
SELECT DISTINCT s.state, governor, substr(time_in_office, 1, 4) AS first, substr(time_in_office, -4) AS last,
       replaced(governor, ',? (Jr\.?|Sr\.?|II|III|IV)$', '') AS unsuffixed
FROM history h JOIN states s ON h.state = replace(s.state, ' (US state)', '')
WHERE time_in_office REGEXP '^\d{4} - \d{4}$' AND first <= last;

-- The table's last terms have planned ends, and the other source has them better.
DELETE FROM earlier WHERE last > '2020' OR EXISTS (
    SELECT 1 FROM recent r WHERE r.state = earlier.state AND (
        last > substr(start_date, 1, 4) OR (last = substr(start_date, 1, 4) AND unsuffixed LIKE '% ' || family_name)
    )
);

-- Not to be taken for his great-grandson, the president.
UPDATE earlier SET governor = 'Benjamin Harrison V' WHERE governor = 'Benjamin Harrison' AND state = 'Virginia';

-- A term that ends in its first year, with no successor until later, has lost its end.
INSERT INTO facts (subject, relation, object, start, "end", source)
SELECT state, 'governor', governor, first,
       iif(first = last AND lead(first) OVER (PARTITION BY state ORDER BY first, last) > last, 'unknown', last), 'history'
FROM earlier;

INSERT INTO timelines (subject, relation, seats, role) SELECT DISTINCT subject, 'governor', 1, 'head' FROM facts;

-- The table spells names in full. A nickname may stand in quotes.
INSERT INTO names (name, aliases)
SELECT DISTINCT governor, replaced(unsuffixed, ' .* ', ' ') || coalesce('|' || captured(governor, '[“"](.+)[”"]') || captured(unsuffixed, ' \S+$'), '')
FROM earlier WHERE first >= '1900' AND unsuffixed LIKE '% % %' AND governor != 'Raul H. Castro';  -- who is not Cuba's

INSERT INTO names (name, aliases)
SELECT DISTINCT governor, column2 || captured(unsuffixed, ' \S+$') FROM earlier JOIN (VALUES
    ('Robert', 'Bob'), ('William', 'Bill'), ('James', 'Jim'), ('Christopher', 'Chris'), ('Thomas', 'Tom'), ('Michael', 'Mike'),
    ('Richard', 'Dick'), ('Joseph', 'Joe'), ('Daniel', 'Dan'), ('Edward', 'Ed'), ('Matthew', 'Matt'), ('Timothy', 'Tim')
) ON governor LIKE column1 || ' %' WHERE first >= '1970';

-- Those best known by another name, model-compiled.
INSERT INTO names (name, aliases)
SELECT column1, column2 FROM (VALUES
    ('Edmund G. Brown Jr.', 'Jerry Brown'), ('Edmund Gerald Brown', 'Pat Brown'), ('William Averell Harriman', 'Averell Harriman')
) WHERE column1 IN (SELECT object FROM facts);

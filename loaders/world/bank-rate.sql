-- The Bank of England's rate. Rows are out of order, and some repeat a rate that was held. Two have their digits
-- swapped. A row that cannot be read stops the part, as the rate before it would otherwise seem to go on.

CREATE TABLE rates AS
SELECT iso_date(coalesce(date, '')) AS day, number(replaced(coalesce(rate, ''), '\.785$', '.875')) AS rate FROM decisions;

CREATE TABLE changes AS
SELECT * FROM (SELECT *, lag(rate) OVER (ORDER BY day) AS before FROM rates) WHERE rate IS NOT before;

-- Nothing shows that the table was kept up after its last row.
INSERT INTO facts (subject, relation, object, start, confirmed)
SELECT column1, 'policy rate', replaced(printf('%.4f', rate), '0?0$', '') || '%', day, iif(day = max(day) OVER (), (SELECT max(day) FROM rates), NULL)
FROM changes, (VALUES ('Bank of England'), ('United Kingdom'));

INSERT INTO timelines (subject, relation, shape, wordings)
SELECT DISTINCT subject, relation, 'state', 'official bank rate|official interest rate' FROM facts;
INSERT INTO names (name, aliases) VALUES ('Bank of England', 'BoE|Monetary Policy Committee');

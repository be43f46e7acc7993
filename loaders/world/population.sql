-- Censuses and the UN's estimates differ from the Bank's by a few per cent.

INSERT INTO facts (subject, relation, object, start, confirmed) SELECT country, 'population', figure, year, confirmed FROM yearly;
INSERT INTO timelines (subject, relation, shape, tolerance) SELECT DISTINCT subject, relation, 'measure', '3%' FROM facts;

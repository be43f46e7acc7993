-- Revisions, and the IMF's figures, differ from these by several per cent.

INSERT INTO facts (subject, relation, object, start, confirmed)
SELECT country, 'gross domestic product', figure || ' USD', year, confirmed FROM yearly;
INSERT INTO timelines (subject, relation, shape, tolerance) SELECT DISTINCT subject, relation, 'measure', '4%' FROM facts;

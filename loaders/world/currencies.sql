-- Each territory's legal tender. During a changeover the old and the new currency both count.

CREATE TABLE territories AS
SELECT key AS region, coalesce(place, replaced(replace(value, '&', 'and'), '^St\. ', 'Saint ')) AS country
FROM territory_names, json_each(territories) LEFT JOIN places ON written = value
WHERE key NOT IN ('EA', 'EU', 'ZZ');

-- A revalued currency differs from its forerunner only by the years in brackets, and people call both the same.
CREATE TABLE currencies AS
SELECT key AS code, replaced(coalesce(json_extract(value, '$."displayName-count-one"'), json_extract(value, '$.displayName')), ' \(.*', '') AS currency,
       replaced(json_extract(value, '$.displayName'), ' \(.*', '') AS title,
       replaced(json_extract(value, '$."displayName-count-other"'), ' \(.*', '') AS plural
FROM currency_names, json_each(currencies);

CREATE TABLE uses AS
SELECT country, currency, code, substr(json_extract(used.value, '$._from'), 1, 10) AS start, substr(json_extract(used.value, '$._to'), 1, 10) AS finish
FROM currency_data, json_each(regions) area, json_each(area.value) entry, json_each(entry.value) used
JOIN territories ON region = area.key JOIN currencies ON code = used.key
WHERE json_extract(used.value, '$._tender') IS NULL AND start <= published();

-- The data is known to be current on the day of its latest change.
CREATE TABLE known AS SELECT max(max(start), coalesce(max(iif(finish <= published(), finish, NULL)), '')) AS day FROM uses;

CREATE TABLE spells AS
SELECT country, currency, min(start) AS start, max(coalesce(finish, '9999')) AS finish FROM (
    SELECT *, total(is_new) OVER (PARTITION BY country, lower(currency) ORDER BY start) AS spell FROM (
        SELECT *, start > date(lag(finish) OVER (PARTITION BY country, lower(currency) ORDER BY start), '+1 day') AS is_new FROM uses
    )
) GROUP BY country, lower(currency), spell;

INSERT INTO facts (subject, relation, object, start, "end", confirmed)
SELECT country, 'currency', currency, start, iif(finish <= day, finish, NULL), iif(finish <= day, NULL, day) FROM spells, known;

-- A timeline is complete from the last start that follows a gap.
INSERT INTO timelines (subject, relation, seats, wordings, complete_from)
SELECT country, 'currency', 'many', 'legal tender|national currency|money', iif(EXISTS (SELECT 1 FROM uses WHERE country = u.country AND finish IS NULL), max(start), NULL)
FROM uses u WHERE NOT EXISTS (
    SELECT 1 FROM uses WHERE country = u.country AND start < u.start AND coalesce(date(finish, '+1 day'), '9999') >= u.start
) GROUP BY country;

-- A currency goes by its last word too, and by its code, unless that is a plain English word. The everyday names are model-compiled.
INSERT INTO names (name, aliases)
SELECT currency, title || coalesce('|' || plural, '') || coalesce('|' || column2, '')
       || coalesce('|' || captured(currency, '(?i) (?!(?:won|real|mark|sum|sol|gold|dong|kip|novo|argentino|ley|livre|leone|colón|crown|unit)$)(\S+)$'), '')
       || iif(code IN ('ALL', 'AMD', 'BAM', 'BOB', 'COP', 'CUP', 'DEM', 'ESP', 'GEL', 'MAD', 'MOP', 'PEN', 'RON', 'RUB', 'SIT', 'SOS', 'TOP', 'TRY'), '', '|' || code)
FROM currencies LEFT JOIN (VALUES
    ('GBP', 'pound sterling|pounds sterling|sterling'), ('CNY', 'renminbi|RMB|yuan'), ('IEP', 'punt|Irish punt'),
    ('DEM', 'Deutsche Mark|Deutschmark|D-Mark'), ('USD', 'United States dollar|American dollar|U.S. dollar'),
    ('RUB', 'Russian rouble|rouble'), ('ILS', 'shekel|Israeli shekel|new Israeli shekel'), ('JPY', 'yen'), ('KRW', 'Korean won'),
    ('XOF', 'CFA franc'), ('XAF', 'CFA franc'), ('ZWG', 'ZiG|Zimbabwe Gold'), ('AED', 'Emirati dirham'),
    ('GRD', 'drachma'), ('NLG', 'guilder|gulden'), ('PLN', 'złoty'), ('CZK', 'Czech crown')
) ON column1 = code
WHERE code IN (SELECT code FROM uses);

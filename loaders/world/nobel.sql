-- Every Nobel prize, dated by its announcement. Some were held over and announced a year late.

CREATE TABLE fields (category, prize, called);
INSERT INTO fields VALUES
    ('Peace', 'Nobel Peace Prize', 'peace'),
    ('Literature', 'Nobel Prize in Literature', 'literature'),
    ('Physics', 'Nobel Prize in Physics', 'physics'),
    ('Chemistry', 'Nobel Prize in Chemistry', 'chemistry'),
    ('Physiology or Medicine', 'Nobel Prize in Physiology or Medicine', 'medicine|physiology or medicine'),
    ('Economic Sciences', 'Nobel Memorial Prize in Economic Sciences', 'economics|economic sciences');

-- The table has no names for organisations. These are model-compiled.
CREATE TABLE organisations (laureate_id, name, aliases);
INSERT INTO organisations VALUES
    ('467', 'Institute of International Law', 'Institut de Droit International'),
    ('477', 'Permanent International Peace Bureau', 'International Peace Bureau'),
    ('482', 'International Committee of the Red Cross', 'Red Cross|ICRC|International Red Cross'),
    ('503', 'Nansen International Office for Refugees', NULL),
    ('508', 'Friends Service Council', 'Quakers'),
    ('509', 'American Friends Service Committee', 'AFSC|Quakers'),
    ('515', 'Office of the United Nations High Commissioner for Refugees', 'UNHCR|UN Refugee Agency'),
    ('523', 'League of Red Cross Societies', 'IFRC'),
    ('525', 'United Nations Children''s Fund', 'UNICEF'),
    ('527', 'International Labour Organization', 'ILO|International Labour Organisation'),
    ('537', 'Amnesty International', 'Amnesty'),
    ('547', 'International Physicians for the Prevention of Nuclear War', 'IPPNW'),
    ('550', 'United Nations Peacekeeping Forces', 'UN peacekeepers|UN Peacekeeping Forces'),
    ('561', 'Pugwash Conferences on Science and World Affairs', 'Pugwash Conferences|Pugwash'),
    ('564', 'International Campaign to Ban Landmines', 'ICBL'),
    ('568', 'Doctors Without Borders', 'Médecins Sans Frontières|MSF'),
    ('748', 'United Nations', 'UN'),
    ('797', 'International Atomic Energy Agency', 'IAEA'),
    ('810', 'Grameen Bank', NULL),
    ('818', 'Intergovernmental Panel on Climate Change', 'IPCC'),
    ('881', 'European Union', 'EU'),
    ('893', 'Organisation for the Prohibition of Chemical Weapons', 'OPCW'),
    ('925', 'National Dialogue Quartet', 'Tunisian National Dialogue Quartet'),
    ('948', 'International Campaign to Abolish Nuclear Weapons', 'ICAN'),
    ('994', 'World Food Programme', 'WFP|World Food Program|UN World Food Programme'),
    ('1019', 'Memorial', NULL),
    ('1020', 'Center for Civil Liberties', 'Centre for Civil Liberties'),
    ('1043', 'Nihon Hidankyo', NULL);

-- Later years come from the API's own reply, provided that it is whole, or from a flat list of laureates.
CREATE TABLE latest AS
SELECT json_extract(record, '$.year') AS year, json_extract(record, '$.category') AS category,
       json_extract(record, '$.full_name') AS name, NULL AS day
FROM recent
UNION ALL
SELECT json_extract(prize.value, '$.awardYear'), json_extract(prize.value, '$.category.en'),
       coalesce(json_extract(laureate.value, '$.knownName.en'), json_extract(laureate.value, '$.orgName.en')),
       json_extract(prize.value, '$.dateAwarded')
FROM recent, json_each(record, '$.laureates') laureate, json_each(laureate.value, '$.nobelPrizes') prize
WHERE json_array_length(record, '$.laureates') = json_extract(record, '$.meta.count');

-- The table dates the economics prize of 2022 to 2011, so a day before the prize's own year is not trusted.
INSERT INTO facts (subject, relation, object, start, edition, source)
SELECT prize, 'winner', coalesce(known_name, name), iif(date_awarded >= year, date_awarded, year || '-10'), year, 'prizes'
FROM prizes JOIN fields USING (category) JOIN laureates USING (laureate_id) LEFT JOIN organisations USING (laureate_id)
UNION ALL
SELECT prize, 'winner', name, coalesce(day, year || '-10'), year, 'recent'
FROM latest JOIN fields USING (category) WHERE CAST(year AS TEXT) > (SELECT max(year) FROM prizes);

UPDATE facts SET confirmed = min(iif(length(start) < 10, start || '-31', start), published())
WHERE edition = (SELECT max(edition) FROM facts later WHERE subject = facts.subject AND source = facts.source);

INSERT INTO timelines (subject, relation, shape, complete_from, from_first)
SELECT subject, 'winner', 'event', min(start), min(edition) IN ('1901', '1969') FROM facts GROUP BY subject;

INSERT INTO names (name, aliases)
SELECT prize, group_concat(replace(form, '#', value), '|')
FROM fields, json_each(split(called, '|')),
     (SELECT 'Nobel Prize in #' AS form UNION SELECT 'Nobel Prize for #' UNION SELECT 'Nobel in #' UNION SELECT 'Nobel for #'
      UNION SELECT '# Nobel' UNION SELECT '# Nobel Prize' UNION SELECT 'Nobel # Prize' UNION SELECT 'Nobel #')
GROUP BY prize;
INSERT INTO names (name, aliases) SELECT name, aliases FROM organisations WHERE name IN (SELECT object FROM facts);

-- The headline figures by their everyday names. Of several concepts in one filing, the first listed is used.
CREATE TABLE headlines (relation, concepts, wordings);
INSERT INTO headlines VALUES
    ('revenue', 'Revenues Revenue RevenueFromContractWithCustomerExcludingAssessedTax SalesRevenueNet', 'sales|turnover'),
    ('net income', 'NetIncomeLoss ProfitLoss', 'net profit|net earnings'),
    ('operating income', 'OperatingIncomeLoss ProfitLossFromOperatingActivities', NULL),
    ('gross profit', 'GrossProfit', NULL),
    ('earnings per share', 'EarningsPerShareDiluted EarningsPerShareBasicAndDiluted DilutedEarningsLossPerShare', 'diluted earnings per share|diluted EPS'),
    ('basic earnings per share', 'EarningsPerShareBasic BasicEarningsLossPerShare', 'basic EPS'),
    ('total assets', 'Assets', NULL),
    ('total liabilities', 'Liabilities', 'liabilities'),
    ('shareholders'' equity', 'StockholdersEquity Equity', 'stockholders'' equity'),
    ('cash and cash equivalents', 'CashAndCashEquivalentsAtCarryingValue CashAndCashEquivalents', NULL),
    ('operating cash flow', 'NetCashProvidedByUsedInOperatingActivities CashFlowsFromUsedInOperatingActivities', 'cash flow from operations'),
    ('research and development expense', 'ResearchAndDevelopmentExpense', 'R&D expense|R&D spending'),
    ('shares outstanding', 'EntityCommonStockSharesOutstanding', NULL);

-- Every other concept is a relation named for it.
CREATE TABLE concepts AS
SELECT CAST(cik AS INTEGER) AS cik, concept.value AS content, coalesce(listed.rank, 0) AS rank, listed.wordings,
       coalesce(listed.relation, lower(replaced(concept.key, '(?<=[a-z])(?=[A-Z0-9])', ' '))) AS relation
FROM company, json_each(taxonomies) taxonomy, json_each(taxonomy.value) concept
LEFT JOIN (SELECT relation, wordings, key AS rank, value AS name FROM headlines, json_each(split(concepts, ' '))) listed
ON listed.name = concept.key;

-- A balance has only an end. Dates after the filing belong to forecasts and schedules.
CREATE TABLE reported AS
SELECT * FROM (
    SELECT cik, relation, rank, unit.key AS unit, json_extract(figure.value, '$.val') AS amount,
           coalesce(json_extract(figure.value, '$.start'), json_extract(figure.value, '$.end')) AS first,
           json_extract(figure.value, '$.end') AS last, json_extract(figure.value, '$.filed') AS filed,
           json_extract(figure.value, '$.accn') AS filing, json_extract(figure.value, '$.form') AS form,
           json_extract(figure.value, '$.fy') AS fiscal_year, json_extract(figure.value, '$.fp') AS fiscal_period
    FROM concepts, json_each(content, '$.units') unit, json_each(unit.value) figure
) WHERE last <= filed AND first <= last AND typeof(amount) IN ('integer', 'real');

-- A filing's fiscal year and period name only its own latest period, not the earlier ones that it repeats.
CREATE TABLE labels AS
SELECT cik, last, min(filed), fiscal_year, fiscal_period FROM (
    SELECT cik, max(last) AS last, filed, fiscal_year, fiscal_period FROM reported
    WHERE julianday(last) - julianday(first) > 80 AND form GLOB '[124]0-[KQF]*' AND relation IN (SELECT relation FROM headlines)
    GROUP BY cik, filing
) GROUP BY cik, last;

-- Foreign filers translate some figures for convenience. A timeline keeps to its commonest unit.
CREATE TABLE units AS
SELECT cik, relation, unit, max(uses) FROM (SELECT cik, relation, unit, count(*) AS uses FROM reported GROUP BY 1, 2, 3) GROUP BY 1, 2;

CREATE TABLE filed AS
SELECT *, lag(amount) OVER (PARTITION BY cik, relation, first, last ORDER BY filed) AS before FROM (
    SELECT r.*, row_number() OVER (PARTITION BY cik, relation, first, last, filed ORDER BY rank, filing DESC) AS choice
    FROM reported r JOIN units USING (cik, relation, unit)
) WHERE choice = 1;

CREATE TABLE filers AS
SELECT CAST(cik AS INTEGER) AS cik, iif(name = upper(name), title_case(name), name) AS name FROM company;

-- A period keeps one id through all its filings, so that a restated figure supersedes the earlier one.
INSERT INTO facts (subject, subject_id, relation, object, start, "end", published, id, edition, qualifiers)
SELECT name, 'cik:' || cik, relation,
       iif(typeof(amount) = 'real', replaced(printf('%.8f', amount), '\.?0+$', ''), amount) || coalesce(' ' || captured(unit, '^([A-Z]{3}|shares)(?:/shares)?$'), ''),
       first, last, f.filed, printf('%s:%s:%s:%s', cik, replace(relation, ' ', '-'), first, last),
       CASE WHEN l.fiscal_period = 'FY' AND julianday(last) - julianday(first) BETWEEN 350 AND 380 THEN 'FY' || l.fiscal_year
            WHEN julianday(last) - julianday(first) BETWEEN 80 AND 100 THEN replace(l.fiscal_period, 'FY', 'Q4') || ' FY' || l.fiscal_year END,
       json_object('form', form, 'filing', filing)
FROM filed f JOIN filers USING (cik) LEFT JOIN labels l USING (cik, last) WHERE amount IS NOT before;

INSERT INTO timelines (subject, subject_id, relation, shape, wordings)
SELECT DISTINCT subject, subject_id, relation, 'measure', wordings FROM facts LEFT JOIN headlines USING (relation);

INSERT INTO names (id, name, aliases)
SELECT 'cik:' || cik, name, replaced(name, '(?i)(,? (inc|corp|corporation|co|company|ltd|limited|plc|llc|n\.?v|s\.?a)\.?)+( */\w+/?)?$', '') FROM filers;

-- A World Bank indicator by country and year, without the Bank's own regions and income groups.

CREATE TABLE yearly AS
SELECT coalesce(place, replaced(country_name, '^St\. ', 'Saint ')) AS country, year,
       CAST(round(number(value)) AS INTEGER) AS figure,
       iif(year = max(year) OVER (PARTITION BY country_name), min(year || '-12-31', published()), NULL) AS confirmed
FROM figures LEFT JOIN places ON written = country_name
WHERE value IS NOT NULL AND NOT country_name REGEXP
    ' & |income|IDA|IBRD|dividend|[Ss]mall states|^Africa |Africa, |Arab World|Baltics|Fragile|HIPC|Least developed|OECD|North America|South Asia|Sub-Saharan|Not classified';

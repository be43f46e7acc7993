-- The everyday names of countries that sources write otherwise.

CREATE TABLE places (written PRIMARY KEY, place);
INSERT INTO places VALUES
    ('Bahamas, The', 'Bahamas'), ('Brunei Darussalam', 'Brunei'), ('Cabo Verde', 'Cape Verde'),
    ('Congo, Dem. Rep.', 'Democratic Republic of the Congo'), ('Congo - Kinshasa', 'Democratic Republic of the Congo'),
    ('Congo, Rep.', 'Republic of the Congo'), ('Congo - Brazzaville', 'Republic of the Congo'),
    ('Czechia', 'Czech Republic'), ('Egypt, Arab Rep.', 'Egypt'), ('Gambia, The', 'Gambia'),
    ('Hong Kong SAR, China', 'Hong Kong'), ('Hong Kong SAR China', 'Hong Kong'), ('Iran, Islamic Rep.', 'Iran'),
    ('Korea, Dem. People''s Rep.', 'North Korea'), ('Korea, Rep.', 'South Korea'), ('Kyrgyz Republic', 'Kyrgyzstan'),
    ('Lao PDR', 'Laos'), ('Macao SAR, China', 'Macao'), ('Macao SAR China', 'Macao'),
    ('Micronesia, Fed. Sts.', 'Micronesia'), ('Myanmar (Burma)', 'Myanmar'), ('Puerto Rico (US)', 'Puerto Rico'),
    ('Russian Federation', 'Russia'), ('Sint Maarten (Dutch part)', 'Sint Maarten'), ('Slovak Republic', 'Slovakia'),
    ('Somalia, Fed. Rep.', 'Somalia'), ('St. Martin (French part)', 'Saint Martin'), ('Syrian Arab Republic', 'Syria'),
    ('Turkiye', 'Turkey'), ('Türkiye', 'Turkey'), ('Venezuela, RB', 'Venezuela'), ('Viet Nam', 'Vietnam'),
    ('Virgin Islands (U.S.)', 'U.S. Virgin Islands'), ('West Bank and Gaza', 'Palestine'),
    ('Palestinian Territories', 'Palestine'), ('Yemen, Rep.', 'Yemen');

-- Its Wikidata id keeps the country of Georgia apart from the state.
INSERT INTO names (name, wikidata) VALUES ('Georgia', 'Q230');

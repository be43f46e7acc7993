-- Every Academy Award. An edition is labelled by its films' year and its ceremony's number.

CREATE TABLE ceremonies AS
SELECT CAST(row_number() OVER (ORDER BY atom) AS TEXT) AS ceremony, atom AS day FROM calendar, json_tree(years) WHERE atom IS NOT NULL;

-- What people call each category, where that is not its title. Some are said to go only to people, not to a film.
CREATE TABLE categories (pattern, called, also, is_personal);
INSERT INTO categories VALUES
    ('BEST PICTURE', 'Picture', 'Film|Motion Picture', NULL),
    ('ACTOR IN A LEADING ROLE', 'Actor', 'Leading Actor|Actor in a Leading Role', true),
    ('ACTRESS IN A LEADING ROLE', 'Actress', 'Leading Actress|Actress in a Leading Role', true),
    ('ACTOR IN A SUPPORTING ROLE', 'Supporting Actor', 'Actor in a Supporting Role', true),
    ('ACTRESS IN A SUPPORTING ROLE', 'Supporting Actress', 'Actress in a Supporting Role', true),
    ('DIRECTING*', 'Director', 'Directing', true),
    ('WRITING (Adapted Screenplay)', 'Adapted Screenplay', NULL, NULL),
    ('WRITING (Original Screenplay)', 'Original Screenplay', NULL, NULL),
    ('WRITING (Original Story)', 'Story', 'Original Story', NULL),
    ('WRITING (Title Writing)', 'Title Writing', NULL, NULL),
    ('ANIMATED FEATURE FILM', 'Animated Feature', 'Animated Feature Film|Animated Film|Animated Movie', NULL),
    ('INTERNATIONAL FEATURE FILM', 'International Feature Film', 'International Feature|International Film|Foreign Language Film|Foreign Film', NULL),
    ('DOCUMENTARY (Feature)', 'Documentary Feature', 'Documentary Feature Film|Documentary', NULL),
    ('DOCUMENTARY (Short Subject)', 'Documentary Short', 'Documentary Short Film|Documentary Short Subject', NULL),
    ('SHORT FILM (Animated)', 'Animated Short Film', 'Animated Short', NULL),
    ('SHORT FILM (Live Action)', 'Live Action Short Film', 'Live Action Short', NULL),
    ('SHORT SUBJECT*', 'Live Action Short Film', 'Live Action Short', NULL),
    ('MUSIC (Original Song)', 'Original Song', 'Song', NULL),
    ('MUSIC (*Score)', 'Original Score', 'Score', NULL),
    ('ART DIRECTION*', 'Production Design', 'Art Direction', NULL),
    ('SOUND [MR]*', 'Sound', 'Sound Mixing|Sound Recording', NULL),
    ('FILM EDITING', 'Film Editing', 'Editing', NULL),
    ('MAKEUP AND HAIRSTYLING', 'Makeup and Hairstyling', 'Makeup', NULL);

CREATE TABLE wins AS
SELECT n.*, c.also, c.is_personal, class IN ('Special', 'SciTech') AS is_honour, substr(year, 1, 4) + (length(year) > 4) AS film_year,
       coalesce(c.called, title_case(replaced(canonical_category, ' \(.*', ''))) AS called
FROM nominations n LEFT JOIN categories c ON canonical_category GLOB pattern WHERE lower(winner) = 'true';

-- Honours are announced, and often given, months before the ceremony.
CREATE TABLE awards AS
SELECT w.*, replace(year, '/', '-') || '|' || ceremony AS edition,
       CASE WHEN class = 'SciTech' THEN 'Academy Scientific and Technical Award'
            WHEN called IN ('Honorary Award', 'Special Award', 'Special Foreign Language Film Award') THEN 'Academy Honorary Award'
            WHEN called = 'Special Achievement Award' THEN 'Special Achievement Academy Award'
            WHEN is_honour THEN replace(called, ' Of ', ' of ')
            ELSE 'Academy Award for Best ' || called END AS award,
       CASE WHEN day IS NULL THEN '[' || film_year || '..' || (film_year + 1) || ']'
            WHEN is_honour THEN '[' || date(day, '-10 months') || '..' || day || ']'
            ELSE day END AS decided
FROM wins w LEFT JOIN (SELECT ceremony AS held, day FROM ceremonies) ON held = ceremony AND day - film_year IN (0, 1);

-- One person may be credited under several spellings. The latest is their name, and the others are aliases.
CREATE TABLE credits AS
SELECT number, value AS spelling, iif(person GLOB 'nm*', first_value(value) OVER (PARTITION BY person ORDER BY number DESC), value) AS winner
FROM (
    SELECT number, value, iif(json_array_length(people) = json_array_length(ids), json_extract(ids, '$[' || key || ']'), NULL) AS person
    FROM (SELECT number, split(coalesce(nominees, iif(called LIKE 'International%', name, NULL)), '|') AS people, split(nominee_ids, '|') AS ids FROM awards),
         json_each(people)
);
INSERT INTO names (name, aliases) SELECT DISTINCT winner, spelling FROM credits WHERE spelling != winner;

-- Where either is said to win, the film and its people are joint winners. So are a song, and a foreign film's country.
INSERT INTO facts (subject, relation, object, start, edition, qualifiers)
SELECT award, 'winner', credits.winner, decided, edition, iif(film IS NULL, NULL, json_object('film', replace(film, '|', '; ')))
FROM awards JOIN credits USING (number)
UNION
SELECT award, 'winner', value, decided, edition, NULL FROM awards, json_each(split(film, '|')) WHERE is_personal IS NULL
UNION
SELECT award, 'winner', detail, decided, edition, NULL FROM awards WHERE called = 'Original Song' AND detail IS NOT NULL;

-- Things of one name are one entity, and these are also a president, a team and a state.
CREATE TABLE namesakes AS SELECT column1 AS title FROM (VALUES ('JFK'), ('Reds'), ('Oklahoma!'));
INSERT INTO names (name, aliases) SELECT title || ' (film)', title FROM namesakes WHERE title IN (SELECT object FROM facts);
UPDATE facts SET object = object || ' (film)' WHERE object IN namesakes;

CREATE TABLE extents AS
SELECT award, min(captured(decided, '([\d-]+)\]?$')) AS first, max(captured(decided, '([\d-]+)\]?$')) AS last, is_honour
FROM awards GROUP BY award;

UPDATE facts SET confirmed = (SELECT min(last, published()) FROM extents WHERE award = subject)
WHERE captured(start, '([\d-]+)\]?$') = (SELECT last FROM extents WHERE award = subject);

INSERT INTO timelines (subject, relation, shape, complete_from, from_first)
SELECT award, 'winner', 'event', iif(is_honour, NULL, first), NOT is_honour FROM extents WHERE award IN (SELECT subject FROM facts);

INSERT INTO names (name, aliases)
SELECT award, group_concat(replace(form, '#', value), '|')
FROM (SELECT DISTINCT award, called || '|' || coalesce(also, '') AS all_called FROM awards WHERE NOT is_honour),
     json_each(split(all_called, '|')),
     (SELECT 'Best # Oscar' AS form UNION SELECT 'Oscar for Best #' UNION SELECT 'Best # Academy Award'
      UNION SELECT 'Academy Award for Best #' UNION SELECT '# Oscar' UNION SELECT 'Oscar for #' UNION SELECT 'Academy Award for #')
GROUP BY award;

-- Other prizes have a "Best Film" or a "Best Song" too, so only a category's own title stands alone.
INSERT INTO names (name, aliases) SELECT DISTINCT award, 'Best ' || called FROM awards WHERE NOT is_honour;
INSERT INTO names (name, aliases) VALUES ('Academy Honorary Award', 'honorary Oscar|Honorary Academy Award');

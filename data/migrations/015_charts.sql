-- Charts that people correct and keep.

CREATE TABLE charts (
    number INTEGER NOT NULL,  -- of the search that brought its photo or file
    search INTEGER REFERENCES searches (id) ON DELETE SET NULL,  -- the same, while that is kept
    person INTEGER NOT NULL,
    made REAL NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    edits TEXT NOT NULL DEFAULT '[]',
    places TEXT NOT NULL,  -- JSON: where its cells lie in the photo; null for a file, {} if unknown
    start TEXT,  -- the chart before her edits; NULL where no threads showed
    PRIMARY KEY (number, person)
) STRICT;
CREATE INDEX charts_by_person ON charts (person, made);
CREATE INDEX charts_by_search ON charts (search);

-- Until she names it, a chart expires and is erased with its search.
CREATE TRIGGER search_deleted BEFORE DELETE ON searches
BEGIN DELETE FROM charts WHERE search = old.id AND name = ''; END;

INSERT INTO charts (number, search, person, made, places, start)
SELECT search, search, person, made, '{}', pattern FROM tracings;
DROP TABLE tracings;

ALTER TABLE preferences ADD COLUMN float_limit INTEGER;

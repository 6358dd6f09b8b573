-- Charts that were traced from close-up photos.

-- The photo is kept as a search is, so its chart expires, moves and is erased with that.
CREATE TABLE tracings (
    search INTEGER PRIMARY KEY REFERENCES searches (id) ON DELETE CASCADE,
    person INTEGER NOT NULL,  -- who asked
    made REAL NOT NULL,
    pattern TEXT  -- JSON; NULL where no threads showed
) STRICT;
CREATE INDEX tracings_by_person ON tracings (person, made);

-- In the chart format. It is in the catalogue whenever its photo is, and is shown if that is.
ALTER TABLE record_photos ADD COLUMN chart TEXT NOT NULL DEFAULT '';
CREATE INDEX record_photos_with_chart ON record_photos (record) WHERE chart != '';

CREATE TRIGGER record_chart_updated AFTER UPDATE OF chart ON record_photos
WHEN (SELECT status FROM records WHERE id = new.record) = 'approved'
BEGIN UPDATE catalogue SET revision = revision + 1; END;

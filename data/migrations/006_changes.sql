-- One log for every change to the catalogue, and what curators can now change.

ALTER TABLE impressions ADD COLUMN malay TEXT NOT NULL DEFAULT '';

ALTER TABLE motifs ADD COLUMN meaning_ms TEXT;
ALTER TABLE motifs ADD COLUMN to_check TEXT;  -- languages whose meaning is older than another's
ALTER TABLE motifs ADD COLUMN card TEXT;  -- a picture's id
ALTER TABLE motifs ADD COLUMN deleted INTEGER;
ALTER TABLE motifs ADD COLUMN merged_into TEXT;  -- of a deleted motif
-- The starter's Malay must not pass for a translation of what a curator wrote or confirmed.
UPDATE motifs SET meaning_ms = '' WHERE meaning_id NOT NULL OR meaning_en NOT NULL;
UPDATE motifs SET aliases = json(aliases), impressions = json(impressions),
    placement = json(placement), sources = json(sources);

-- `pictures` now holds imported photos alone. Those of approved records are read from the records.
DELETE FROM pictures WHERE digest IN (SELECT digest FROM record_photos WHERE listed);
ALTER TABLE record_photos DROP COLUMN listed;
ALTER TABLE pictures ADD COLUMN web INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pictures ADD COLUMN credit TEXT NOT NULL DEFAULT '';
ALTER TABLE pictures ADD COLUMN licence TEXT NOT NULL DEFAULT '';
ALTER TABLE pictures ADD COLUMN file_name TEXT NOT NULL DEFAULT '';
ALTER TABLE pictures ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;  -- its file is kept for undo

CREATE VIEW catalogue_photos AS
SELECT digest, motif, shown, web, credit, licence, file_name, NULL AS record, rowid AS position
FROM pictures WHERE NOT removed
UNION ALL
SELECT digest, coalesce(p.motif, r.motif),
    shown AND NOT hidden AND NOT EXISTS (  -- She may have sent it twice, and withheld the other.
        SELECT 1 FROM record_photos twin CROSS JOIN records o ON o.id = twin.record
        WHERE twin.digest = p.digest AND o.contributor = r.contributor AND o.withheld
    ),
    web, credit, licence, file_name, r.id, p.id
FROM records r JOIN record_photos p ON p.record = r.id
WHERE status = 'approved' AND digest NOT NULL AND NOT removed
    AND coalesce(p.motif, r.motif) NOT NULL;

-- What weavers say on a motif's card: "this is right", or how they know it.
CREATE TABLE local_knowledge (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,  -- random, so that an import knows it in any home
    motif TEXT NOT NULL,
    person INTEGER,  -- NULL: imported
    created INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('draft', 'waiting', 'accepted', 'rejected')),
    agrees INTEGER NOT NULL,
    about TEXT NOT NULL DEFAULT '',  -- a digest of the meaning that she agreed with
    text TEXT NOT NULL DEFAULT '',
    language TEXT NOT NULL,
    region TEXT NOT NULL DEFAULT '',
    told TEXT NOT NULL DEFAULT 'waiting',  -- the status that she last heard of
    announced INTEGER NOT NULL DEFAULT 0  -- curators have been told that it waits
) STRICT;
CREATE INDEX local_knowledge_by_person ON local_knowledge (person);

-- What the engine makes of a waiting record's photos, for the curators.
CREATE TABLE engine_checks (
    record INTEGER PRIMARY KEY REFERENCES records (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,  -- of the record that it looked at
    doubt TEXT CHECK (doubt IN ('not-cloth', 'other-motif')),
    motif TEXT  -- the one that it looks like
) STRICT;

-- What a curator is looking at in /tinjau. Buttons are too small to carry it.
CREATE TABLE review_sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    curator INTEGER NOT NULL,
    created INTEGER NOT NULL,
    filters TEXT NOT NULL,  -- JSON
    records TEXT NOT NULL  -- JSON: the number and version of each record that was shown
) STRICT;

CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    curator INTEGER,  -- NULL: the operator, on the command line. 0: she has erased her data
    made INTEGER NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '',  -- the motif's name at the time, or the imported file's
    detail TEXT NOT NULL DEFAULT '',  -- a second name or a count, where the kind has one
    record INTEGER REFERENCES records (id) ON DELETE CASCADE,
    motif TEXT,
    origin TEXT,  -- what was tapped, so that a replay finds its change
    undone INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX changes_by_record ON changes (record);
CREATE INDEX changes_by_origin ON changes (origin);

-- A change's inverse. An empty `field` says that it added the row.
CREATE TABLE change_cells (
    change INTEGER NOT NULL REFERENCES changes (id) ON DELETE CASCADE,
    tbl TEXT NOT NULL,
    key ANY NOT NULL,
    field TEXT NOT NULL,
    before ANY,
    after ANY,
    record INTEGER REFERENCES records (id) ON DELETE CASCADE,
    PRIMARY KEY (change, tbl, key, field)
) STRICT, WITHOUT ROWID;
CREATE INDEX change_cells_by_row ON change_cells (tbl, key);
CREATE INDEX change_cells_by_record ON change_cells (record) WHERE record NOT NULL;

INSERT INTO changes (id, curator, made, kind, record, motif, undone)
SELECT id, curator, made, kind, record, motif, undone FROM decisions;
DELETE FROM sqlite_sequence WHERE name = 'changes';
INSERT INTO sqlite_sequence SELECT 'changes', seq FROM sqlite_sequence WHERE name = 'decisions';
INSERT INTO change_cells
SELECT d.id, iif(record IS NULL, 'motifs', 'records'), coalesce(record, motif), cell.key,
    json_extract(before, '$.' || cell.key), cell.value, record
FROM decisions d, json_each(after) cell
WHERE NOT undone AND cell.key NOT IN ('version', 'new')
    AND json_extract(before, '$.' || cell.key) IS NOT cell.value
UNION ALL
SELECT id, 'motifs', motif, '', NULL, NULL, NULL FROM decisions
WHERE NOT undone AND (kind = 'add' OR json_extract(after, '$.new'))
UNION ALL
SELECT id, 'motifs', motif, 'meaning_ms', NULL, '', NULL FROM decisions
WHERE NOT undone AND json_type(before, '$.meaning_id') = 'null'
    AND json_type(before, '$.meaning_en') = 'null';
UPDATE change_cells SET after = replace(after, '"Ketaqwaan"', '"Ketakwaan"')  -- as the rows will be
WHERE field = 'impressions';
DROP TABLE decisions;

-- Set only inside the transaction of a change or of its undo.
ALTER TABLE catalogue ADD COLUMN changing INTEGER NOT NULL DEFAULT 0;

-- Any other write to a record is its contributor's. Her word stands: no undo reaches behind it,
-- and what she has overwritten leaves the log.
CREATE TRIGGER contributor_relabels_record AFTER UPDATE ON records
WHEN NOT (SELECT changing FROM catalogue)
    AND (old.status, old.motif, old.other_motifs, old.motif_name, old.version)
    IS NOT (new.status, new.motif, new.other_motifs, new.motif_name, new.version)
BEGIN
    DELETE FROM change_cells WHERE record = old.id;
END;
-- A detail is no answer to what curators made of the motif and photos, so that can still be undone.
CREATE TRIGGER contributor_edits_details AFTER UPDATE ON records
WHEN NOT (SELECT changing FROM catalogue)
    AND (old.weaver, old.note, old.place_name, old.latitude, old.longitude, old.fields)
    IS NOT (new.weaver, new.note, new.place_name, new.latitude, new.longitude, new.fields)
BEGIN
    DELETE FROM change_cells WHERE record = old.id AND field IN (
        '', 'weaver', 'note', 'place_name', 'latitude', 'longitude', 'place_source', 'fields'
    );
END;
-- Undoing the import that brought her record must not take her "no" or her voice note with it.
CREATE TRIGGER contributor_withholds_record AFTER UPDATE OF withheld ON records
WHEN NOT (SELECT changing FROM catalogue) AND new.withheld > old.withheld
BEGIN
    DELETE FROM change_cells WHERE record = old.id AND field = '';
END;
CREATE TRIGGER contributor_adds_voice AFTER INSERT ON record_voices
WHEN NOT (SELECT changing FROM catalogue)
BEGIN
    DELETE FROM change_cells WHERE record = new.record AND field = '';
END;
CREATE TRIGGER contributor_adds_photo AFTER INSERT ON record_photos
WHEN NOT (SELECT changing FROM catalogue)
BEGIN
    DELETE FROM change_cells WHERE record = new.record;
END;

CREATE TRIGGER record_photo_deleted AFTER DELETE ON record_photos
BEGIN
    DELETE FROM change_cells WHERE tbl = 'record_photos' AND key = +old.id;
    UPDATE catalogue SET revision = revision + 1
    WHERE (SELECT status = 'approved' OR withheld FROM records WHERE id = old.record);
END;
CREATE TRIGGER picture_deleted AFTER DELETE ON pictures
BEGIN
    DELETE FROM change_cells WHERE tbl = 'pictures' AND key = +old.digest;
    INSERT INTO discarded VALUES (old.digest);
    UPDATE catalogue SET revision = revision + 1;
END;
CREATE TRIGGER knowledge_deleted AFTER DELETE ON local_knowledge
BEGIN
    DELETE FROM change_cells WHERE tbl = 'local_knowledge' AND key = +old.id;
    UPDATE catalogue SET revision = revision + 1 WHERE old.status = 'accepted';
    INSERT OR IGNORE INTO erased SELECT old.key WHERE old.person NOT NULL AND old.status != 'draft';
END;

-- The revision follows whatever else a snapshot of the catalogue reads.
CREATE TRIGGER impression_added AFTER INSERT ON impressions
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER impression_updated AFTER UPDATE ON impressions
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER impression_deleted AFTER DELETE ON impressions
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER motif_added AFTER INSERT ON motifs
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER motif_updated AFTER UPDATE ON motifs
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER motif_deleted AFTER DELETE ON motifs
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER picture_added AFTER INSERT ON pictures
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER picture_updated AFTER UPDATE ON pictures
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER knowledge_added AFTER INSERT ON local_knowledge WHEN new.status = 'accepted'
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER knowledge_updated AFTER UPDATE OF status, motif, region ON local_knowledge
WHEN 'accepted' IN (old.status, new.status)
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER record_updated AFTER UPDATE OF status, motif, shown, web, credit, licence ON records
WHEN 'approved' IN (old.status, new.status)
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER record_withheld AFTER UPDATE OF withheld ON records WHEN old.withheld != new.withheld
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER record_deleted AFTER DELETE ON records WHEN old.status = 'approved' OR old.withheld
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER record_photo_added AFTER INSERT ON record_photos
WHEN (SELECT status FROM records WHERE id = new.record) = 'approved'
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER record_photo_updated AFTER UPDATE OF digest, motif, hidden, removed ON record_photos
WHEN (SELECT status = 'approved' OR withheld FROM records WHERE id = new.record)
BEGIN UPDATE catalogue SET revision = revision + 1; END;

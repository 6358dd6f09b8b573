-- The cloth is the record: several motifs, further fields, voice notes, and what may be published.

-- `motif` stays the main one, which the photos teach. `motif_name` is the contributor's own name.
ALTER TABLE records ADD COLUMN other_motifs TEXT NOT NULL DEFAULT '[]';  -- JSON: catalogue ids
ALTER TABLE records ADD COLUMN fields TEXT NOT NULL DEFAULT '{}';  -- JSON: name to text, in order
ALTER TABLE records ADD COLUMN region TEXT NOT NULL DEFAULT '';  -- a regency or wider; public
ALTER TABLE records ADD COLUMN reason TEXT NOT NULL DEFAULT '';  -- a curator's, for the decision
-- The motifs and reason of the decision that the contributor last heard of.
ALTER TABLE records ADD COLUMN told_outcome TEXT NOT NULL DEFAULT '';
UPDATE records SET told_outcome = json_array(motif, other_motifs, reason) WHERE status = 'approved';
DROP INDEX records_untold;

-- A catalogue motif was stored without a name, and a curator's relabelling replaced it.
UPDATE records SET motif_name = coalesce(
    (SELECT replace(json_extract(before, '$.motif'), '-', ' ') FROM decisions d
     WHERE d.record = records.id AND kind IN ('approve', 'relabel') AND NOT undone
     ORDER BY d.id LIMIT 1),
    ''
) WHERE motif_name = '' AND status = 'approved';
UPDATE records SET motif_name = replace(motif, '-', ' ')
WHERE motif_name = '' AND motif NOT NULL AND status != 'approved';

-- Coordinates can also come from a sheet.
ALTER TABLE records ADD COLUMN source TEXT CHECK (source IN ('shared', 'exif', 'typed'));
UPDATE records SET source = place_source;
ALTER TABLE records DROP COLUMN place_source;
ALTER TABLE records RENAME COLUMN source TO place_source;

-- Three choices that earlier consent did not cover. A contributor's are copied to their records.
ALTER TABLE contributors ADD COLUMN web INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contributors ADD COLUMN credit TEXT NOT NULL DEFAULT '';  -- the name to print
ALTER TABLE contributors ADD COLUMN licence TEXT NOT NULL DEFAULT '';
ALTER TABLE records ADD COLUMN web INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN credit TEXT NOT NULL DEFAULT '';
ALTER TABLE records ADD COLUMN licence TEXT NOT NULL DEFAULT '';

ALTER TABLE record_photos ADD COLUMN file_name TEXT NOT NULL DEFAULT '';
ALTER TABLE record_photos ADD COLUMN size INTEGER NOT NULL DEFAULT 0;  -- bytes; 0 if imported
ALTER TABLE record_photos ADD COLUMN motif TEXT;  -- in place of the record's main motif
ALTER TABLE record_photos ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;  -- teaches, is not shown
ALTER TABLE record_photos ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;  -- from the catalogue only

-- Each bot numbers its messages from 1, so an origin now begins with the bot's id.
UPDATE record_photos SET origin = (SELECT bot FROM file_ids ORDER BY uploaded DESC) || ':' || origin
WHERE EXISTS (SELECT 1 FROM file_ids);

-- The sound is in the row, so a backup holds it and deleting the record overwrites it.
CREATE TABLE record_voices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    record INTEGER NOT NULL REFERENCES records (id) ON DELETE CASCADE,
    origin TEXT UNIQUE,
    file_id TEXT,  -- this and the next three are as in record_photos
    tries INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0,
    digest TEXT,
    seconds INTEGER NOT NULL,
    mime TEXT NOT NULL,
    size INTEGER NOT NULL DEFAULT 0,
    content BLOB
) STRICT;
CREATE INDEX record_voices_by_record ON record_voices (record);
CREATE INDEX record_voices_by_digest ON record_voices (digest);

-- `touched` is now the time at which the last message was sent, not handled.
ALTER TABLE visits ADD COLUMN weaver TEXT NOT NULL DEFAULT '';  -- of the cloths that follow
ALTER TABLE visits ADD COLUMN place_name TEXT NOT NULL DEFAULT '';
ALTER TABLE visits ADD COLUMN names_first INTEGER NOT NULL DEFAULT 0;  -- and then the photos
ALTER TABLE visits ADD COLUMN details_first INTEGER NOT NULL DEFAULT 0;
ALTER TABLE visits ADD COLUMN since INTEGER NOT NULL DEFAULT 0;  -- Its drafts have higher numbers.
ALTER TABLE visits ADD COLUMN corrects INTEGER NOT NULL DEFAULT 0;  -- the location, if none follow

-- What an older export must not bring back: hashes of records' keys and of files' digests.
CREATE TABLE erased (mark TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- People who said no. `person` is a hash so short that hundreds of Telegram ids share it.
CREATE TABLE refusals (
    person INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('erased', 'refused')),
    made INTEGER NOT NULL,
    PRIMARY KEY (person, kind)
) STRICT, WITHOUT ROWID;

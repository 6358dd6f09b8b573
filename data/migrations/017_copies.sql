-- A refusal also binds a photo's resized or recompressed copies, which only a fingerprint can tell.
-- So that of a refused photo outlasts its file.
CREATE TABLE gone_photos (mark TEXT PRIMARY KEY, fingerprint BLOB NOT NULL) STRICT, WITHOUT ROWID;

CREATE TRIGGER photo_deleted BEFORE DELETE ON photos
WHEN old.fingerprint != x'' AND EXISTS (SELECT 1 FROM refusals WHERE subject = old.mark AND stands)
BEGIN INSERT OR IGNORE INTO gone_photos VALUES (old.mark, old.fingerprint); END;

CREATE VIEW fingerprints AS
SELECT mark, fingerprint FROM photos WHERE fingerprint != x'' UNION ALL SELECT * FROM gone_photos;

-- What is taught is a part. A holding keeps its row with no mask, which has the photo's own name
-- and says whether it was removed. `data.catalogue.parts` writes the rows that have one.

-- Whether one name can stand for all of the photo. NULL until it is mapped.
ALTER TABLE holdings ADD COLUMN simple INTEGER;
CREATE INDEX holdings_to_map ON holdings (id) WHERE simple IS NULL;

ALTER TABLE parts ADD COLUMN named_by TEXT;  -- 'person', or 'engine' if it was sure of `motif`
ALTER TABLE parts ADD COLUMN words TEXT NOT NULL DEFAULT '';  -- for a motif that the catalogue lacks
ALTER TABLE parts ADD COLUMN at TEXT;  -- where an import pointed
ALTER TABLE parts ADD COLUMN rough INTEGER NOT NULL DEFAULT 0;  -- Its mask is only a square there.
CREATE INDEX parts_to_outline ON parts (holding) WHERE rough;

-- The rule for teaching. A photo teaches `whole` if it has one name, no person has told its parts
-- apart, and it is simple or not yet mapped. Otherwise a part teaches what a person named it, or
-- what the engine is sure of if the photo has that name too. The rest waits.
CREATE VIEW taught_parts AS
SELECT *, CASE
    WHEN whole THEN label
    WHEN mask IS NULL OR removed THEN NULL
    WHEN named_by = 'person' OR named = label
        OR EXISTS (SELECT 1 FROM json_each(other_motifs) WHERE value = named) THEN named
    END AS taught
FROM (
    SELECT p.id, p.holding, p.mask, p.motif AS named, p.named_by, p.words, p.removed,
        digest, record, file_name, chart, other_motifs,
        coalesce(photo.motif, r.motif) AS label,
        NOT photo.removed AND coalesce(status, 'approved') = 'approved' AS listed,
        iif(NOT r.shown, 1, 2 + coalesce(r.web, h.web)) AS yes,
        coalesce(r.credit, h.credit) AS credit, coalesce(r.licence, h.licence) AS licence,
        coalesce(simple, 1)
            AND coalesce(photo.motif NOT NULL OR (other_motifs = '[]' AND motif_name NOT LIKE '%,%'), 0)
            AND NOT EXISTS (
                SELECT 1 FROM parts WHERE holding = h.id AND named_by = 'person'
            ) AS whole
    FROM holdings h JOIN parts p ON p.holding = h.id
    JOIN parts photo ON photo.holding = h.id AND photo.mask IS NULL
    LEFT JOIN records r ON r.id = record
    WHERE digest NOT NULL
);
CREATE INDEX whole_photos ON parts (holding) WHERE mask IS NULL;
CREATE INDEX parts_named_by_a_person ON parts (holding) WHERE named_by = 'person';

-- The catalogue has each approved photo that has a name, and each of its parts that teaches.
-- `yes` is the `access.Reach` that their holder allows, before any refusal.
DROP VIEW catalogue_photos;
CREATE VIEW catalogue_photos AS
SELECT digest, iif(mask IS NULL, label, taught) AS motif, yes, credit, licence, file_name, record,
    holding, chart, mask, whole OR mask NOT NULL AS teaches
FROM taught_parts WHERE listed AND iif(mask IS NULL, label NOT NULL, NOT whole AND taught NOT NULL);

-- Mapping a draft and naming its parts change nothing in the catalogue.
DROP TRIGGER part_updated;
CREATE TRIGGER part_updated AFTER UPDATE ON parts WHEN EXISTS (
    SELECT 1 FROM holdings h LEFT JOIN records r ON r.id = record
    WHERE h.id = new.holding AND coalesce(status, 'approved') = 'approved'
) BEGIN UPDATE catalogue SET revision = revision + 1; END;
DROP TRIGGER part_added;
CREATE TRIGGER part_added AFTER INSERT ON parts
WHEN (new.mask IS NULL OR new.named_by NOT NULL) AND EXISTS
    (SELECT 1 FROM holdings h JOIN catalogue_photos USING (digest) WHERE h.id = new.holding)
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER holding_mapped AFTER UPDATE OF simple ON holdings
WHEN coalesce(old.simple, 1) != coalesce(new.simple, 1)
    AND EXISTS (SELECT 1 FROM catalogue_photos WHERE holding = new.id)
BEGIN UPDATE catalogue SET revision = revision + 1; END;
CREATE TRIGGER record_renamed AFTER UPDATE OF other_motifs, motif_name ON records
WHEN new.status = 'approved'
    AND (old.other_motifs, old.motif_name) IS NOT (new.other_motifs, new.motif_name)
BEGIN UPDATE catalogue SET revision = revision + 1; END;

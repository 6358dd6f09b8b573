-- What the engine makes of each named part, for the curators.
CREATE TABLE part_checks (
    part INTEGER PRIMARY KEY REFERENCES parts ON DELETE CASCADE,
    motif TEXT,  -- its name when the engine looked; NULL until it has
    looks_like TEXT,  -- another motif
    announced INTEGER NOT NULL DEFAULT 0,
    seen INTEGER NOT NULL DEFAULT 0  -- by a curator, who let the name stand
) STRICT;
CREATE INDEX parts_to_check ON part_checks (part) WHERE motif IS NULL;
CREATE INDEX parts_in_doubt ON part_checks (part) WHERE looks_like NOT NULL;

CREATE TRIGGER check_new_part AFTER INSERT ON parts WHEN new.mask NOT NULL AND NOT new.rough
BEGIN INSERT INTO part_checks (part) VALUES (new.id); END;
CREATE TRIGGER check_part_again AFTER UPDATE OF motif, mask ON parts
WHEN new.mask NOT NULL AND NOT new.rough AND (old.motif, old.mask) IS NOT (new.motif, new.mask)
BEGIN
    DELETE FROM part_checks WHERE part = new.id;
    INSERT INTO part_checks (part) VALUES (new.id);
END;

-- A doubt lapses when its part gets another name.
CREATE VIEW doubted_parts AS
SELECT c.*, record, listed FROM part_checks c CROSS JOIN taught_parts t ON t.id = part
WHERE looks_like NOT NULL AND taught = c.motif;

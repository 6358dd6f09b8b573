-- The name by which other homes know this one's published catalogue again.
CREATE TABLE own_site (id TEXT NOT NULL) STRICT;
INSERT INTO own_site VALUES (lower(hex(randomblob(16))));

-- Other homes' published catalogues, each with the time of the newest edition imported here.
CREATE TABLE other_sites (id TEXT PRIMARY KEY, made REAL NOT NULL) STRICT;

-- The photos that those brought. They stay only while their site offers them.
CREATE TABLE borrowed_photos (
    digest TEXT PRIMARY KEY,
    site TEXT NOT NULL REFERENCES other_sites
) STRICT;

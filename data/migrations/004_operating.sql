-- Running the bot from the chat. Times are Unix seconds.

-- Curators who were added in the chat, and blocked people.
CREATE TABLE roles (
    person INTEGER PRIMARY KEY,
    role TEXT NOT NULL CHECK (role IN ('curator', 'blocked')),
    name TEXT NOT NULL
) STRICT;

-- A link that makes one person a curator.
CREATE TABLE invitations (
    code TEXT PRIMARY KEY,
    curator INTEGER NOT NULL,  -- who made it
    made REAL NOT NULL,
    accepted_by INTEGER
) STRICT;

-- One row. Each restore draws a new stamp, which every button sent afterwards carries.
CREATE TABLE button_stamp (stamp TEXT NOT NULL) STRICT;
INSERT INTO button_stamp VALUES ('');

-- The keys of earlier contact sheets do not name the photos on them, so erasure would miss them.
-- Backdated, they all expire in the first round of chores.
UPDATE file_ids SET uploaded = uploaded - 91 * 24 * 3600;

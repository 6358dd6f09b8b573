-- Files that a curator has sent in the chat, while their import is asked about and previewed.
-- The files stay at Telegram, and a row names nobody.
CREATE TABLE pending_imports (
    id INTEGER PRIMARY KEY,  -- of the update that brought the files
    created INTEGER NOT NULL,
    files TEXT NOT NULL,  -- JSON: each file's name, by its id at Telegram
    answers TEXT NOT NULL DEFAULT '[]',  -- JSON: pairs of a subject and a choice, in order
    offered TEXT NOT NULL DEFAULT '[]'  -- JSON: the same, for each button of the last question
) STRICT;

-- Who posted a searched photo. In a group, another member may be the one who asked about it.
ALTER TABLE searches ADD COLUMN owner INTEGER; -- NULL where that is not known
UPDATE searches SET owner = person WHERE chat = person;

-- Whether its single threads show. NULL until the bot has looked.
ALTER TABLE searches ADD COLUMN traceable INTEGER;

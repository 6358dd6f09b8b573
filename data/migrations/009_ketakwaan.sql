-- The impression Ketaqwaan takes its standard spelling, Ketakwaan, wherever a home stored it.

UPDATE OR IGNORE impressions SET name = 'Ketakwaan' WHERE name = 'Ketaqwaan';
DELETE FROM impressions WHERE name = 'Ketaqwaan';

UPDATE motifs SET impressions = (
    SELECT json_group_array(name) FROM (
        SELECT iif(value = 'Ketaqwaan', 'Ketakwaan', value) AS name
        FROM json_each(motifs.impressions) GROUP BY name ORDER BY min(key)
    )
) WHERE instr(impressions, '"Ketaqwaan"');

UPDATE searches SET result = replace(result, '"Ketaqwaan"', '"Ketakwaan"')
WHERE instr(result, '"Ketaqwaan"');

-- The sweep walks the receipts in the order of their keys, which spares each move an entry in a second index.
DROP INDEX receipts_by_age;

-- convertReceipts packs the keys that are UUIDs.

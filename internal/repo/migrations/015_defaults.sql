-- The undeclared proxy that gave the address, or empty.
ALTER TABLE audit_entries ADD COLUMN proxy TEXT NOT NULL DEFAULT '';

-- When due_at was worked out. A time still to come shows that the clock has stepped back since.
ALTER TABLE queues ADD COLUMN set_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX queues_by_set_at ON queues (set_at);

-- What domain.NameKey gives for the name, so that the database can bring one person's results together.
ALTER TABLE results ADD COLUMN name_key TEXT NOT NULL DEFAULT '';

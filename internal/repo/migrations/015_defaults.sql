-- The undeclared proxy that gave the address, or empty.
ALTER TABLE audit_entries ADD COLUMN proxy TEXT NOT NULL DEFAULT '';

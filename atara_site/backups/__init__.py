"""The whole club in one file: portable backups, SQLite snapshots, and restoring either."""

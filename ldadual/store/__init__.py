"""The result folder: opening, publishing, locking, the cache, decisions and backups."""

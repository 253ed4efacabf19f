"""The club on a volunteer's laptop, with no terminal: the launcher, phones, sleep, and backups to a folder."""

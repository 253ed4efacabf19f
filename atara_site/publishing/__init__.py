"""The club beyond its own site: as plain files, inside other pages, and in shared links."""

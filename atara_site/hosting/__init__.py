"""Running the site: the web server, the workers and the database at start-up."""

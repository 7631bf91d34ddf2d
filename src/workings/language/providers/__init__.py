"""How each kind of server is asked, and how its answer is read."""

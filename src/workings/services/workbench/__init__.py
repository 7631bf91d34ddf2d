"""What the pages and the HTTP API do, for any calculator, with no word of HTTP."""

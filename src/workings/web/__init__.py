"""The workbench: pages for people, and the same as an HTTP API."""

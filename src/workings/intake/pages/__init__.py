"""Documents as words on pages: PDFs, scans, photographs and plain text."""

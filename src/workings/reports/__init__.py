"""Renders a Document for a terminal, or as CSV, HTML, PDF or a workbook. It knows no calculator."""

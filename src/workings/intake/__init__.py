"""Files as people save them: text, tables, numbers, dates, settings. It knows no calculator."""

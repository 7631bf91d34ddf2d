"""Tonnage in the browser: previews of exports, and forms for floors and the register."""

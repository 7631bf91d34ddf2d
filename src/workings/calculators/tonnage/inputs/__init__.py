"""The files that a balance is made from: exports, period files, floors, registers, mappings."""

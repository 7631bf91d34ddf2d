"""The `model` reader: a language model chooses labels and points at words."""

"""The `local` reader: a fine-tuned encoder that runs on the user's own machine."""

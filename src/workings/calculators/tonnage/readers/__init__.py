"""Who reads the notes. A reader returns labels and spans; the engine does the rest."""

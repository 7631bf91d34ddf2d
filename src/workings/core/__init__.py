"""What every calculator is made of. Pure: no clock, no files, no network."""

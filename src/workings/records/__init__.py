"""What Workings keeps between runs."""

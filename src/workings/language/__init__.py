"""Language models: their providers, their prices, and the chain that tries them in turn."""

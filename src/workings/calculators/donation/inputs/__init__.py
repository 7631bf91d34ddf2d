"""Manifests, catalogues, appeals and corridors, as people save them."""

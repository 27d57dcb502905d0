"""Bundled and homebrew entries, read from TOML."""

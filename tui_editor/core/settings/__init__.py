"""What the user has set in config.toml."""

"""A stage's stored forms: its folder, stage.toml, the level files and its objects' art."""

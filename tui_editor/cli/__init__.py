"""The command line. A module a subcommand, imported only when it is run."""

"""Values as saved files hold them. docs/saved-fights.md describes the format."""

"""One vocabulary for spells, monsters' powers, class features, weapons and worn items. Start at `vocabulary`."""

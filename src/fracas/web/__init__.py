"""The table screen: pages over a live fight, for `fracas serve`."""

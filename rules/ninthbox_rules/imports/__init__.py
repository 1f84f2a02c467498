"""Characters and crews from files: our own, and Foundry VTT's."""

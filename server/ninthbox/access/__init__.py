"""Keys, and how much a seat or an address may use."""

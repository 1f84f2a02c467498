"""A table's stored past: its entries, and all that is read from them or written as them."""

"""Hosting for Ninth Box tables: storage, keys, HTTP and sockets. It knows no rule."""

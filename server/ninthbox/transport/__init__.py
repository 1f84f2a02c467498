"""Sockets and HTTP connections. Only this package imports Engine.IO and Uvicorn."""

"""The HTTP side: the JSON API and the pages. Each module lists its own `routes`."""

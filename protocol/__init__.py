"""The wire: typed messages, error and close codes, and the msgpack codec. No I/O."""

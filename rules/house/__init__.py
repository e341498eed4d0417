"""House rules: the schema, the defaults, and the YAML that hosts and servers lay over them."""

"""What a host does from the command line. Each command returns its exit status."""

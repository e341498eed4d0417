"""Running the engine for many servers at once, so that none can keep another waiting."""

"""The features, a folder each: its commands and buttons, and the views that word them."""

import importlib
import pkgutil


def load_features() -> None:
    """Import every feature, which declares its commands and buttons."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        # Charts need Pillow, which is slow to import and which only the workers use.
        if not module.name.endswith(".charts"):
            importlib.import_module(module.name)

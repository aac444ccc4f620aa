"""Translation services. Each is a subclass of `base.Service`, and is used only if the user names it."""

SERVICES = {"deepl": "DeepL", "google": "Google", "azure": "Azure", "libretranslate": "LibreTranslate"}
"""What `--engine` calls each, which is also its module; and its class."""

from django.contrib.staticfiles import apps
from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):
    """Also hashes the imports of ES modules, so that an upgrade never mixes old and new."""

    support_js_module_import_aggregation = True


class StaticFilesConfig(apps.StaticFilesConfig):
    # Unused, and their imports name files that are not there to be hashed.
    ignore_patterns = [".*", "*~", "django_htmx/ext/*", "django_htmx/*-4*"]

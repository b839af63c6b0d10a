"""The real settings, with folders that are thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["TALLYNIGHT_DATABASE_URL"] = os.environ.get("TALLYNIGHT_TEST_DATABASE_URL", "")
os.environ["TALLYNIGHT_PUBLIC_URL"] = ""
for _name in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET", "NAME"):
    os.environ[f"TALLYNIGHT_OIDC_{_name}"] = ""
os.environ["TALLYNIGHT_ANNOUNCE"] = "1"  # Pages offer the name, though no test here announces it.
os.environ["TALLYNIGHT_DATA"] = tempfile.mkdtemp(prefix="tallynight-tests-")
atexit.register(shutil.rmtree, os.environ["TALLYNIGHT_DATA"], ignore_errors=True)
os.environ["TALLYNIGHT_BACKUPS"] = tempfile.mkdtemp(prefix="tallynight-tests-backups-")
atexit.register(shutil.rmtree, os.environ["TALLYNIGHT_BACKUPS"], ignore_errors=True)
# Playwright runs an event loop in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from scorepad.config.settings import *  # noqa: F403
from scorepad.config.settings import DATA_DIR, DATABASES, STORAGES

DEFAULT_BACKUPS_DIR = DATA_DIR / "default-backups"  # Never the real home folder.
if os.environ["TALLYNIGHT_DATABASE_URL"]:
    # PostgreSQL cannot drop the tests' database while a server's thread is connected to it.
    DATABASES["default"]["CONN_MAX_AGE"] = 0
else:
    # A file, as in production: threads cannot properly share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
# Only the tests that drive a browser collect the static files. The others read the source.
SERVED_STATIC_STORAGE = STORAGES["staticfiles"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

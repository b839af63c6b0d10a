"""Django's settings. Whatever a host can choose comes from a `TALLYNIGHT_` variable."""

import datetime
import os
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from scorepad.config.environment import chosen_database, identity_of, open_data_folder, public_url

django_stubs_ext.monkeypatch()  # Lets Django's classes take type parameters at run time.

DATA_DIR, SECRET_KEY = open_data_folder()
IDENTITY = identity_of(DATA_DIR)
# Where `serve` leaves its address, for the commands that print links.
ADDRESS_FILE = DATA_DIR / "address"
# There while the folder's journal is in PostgreSQL, so that a forgotten variable is noticed.
POSTGRESQL_MARK = DATA_DIR / "uses-postgresql"
# Each restore touches it, so that open pads learn that their scores may have gone back.
RESTORE_MARK = DATA_DIR / "restored"
# A folder for the automatic copies, which wins over one that was chosen on the server's page.
_BACKUPS = os.environ.get("TALLYNIGHT_BACKUPS", "").strip()
BACKUPS_DIR = Path(_BACKUPS).expanduser().absolute() if _BACKUPS else None
# Unlike `Path.home`, this lets an account with no home start, and be told that its backups fail.
DEFAULT_BACKUPS_DIR = Path(os.path.expanduser("~"), "Tallynight backups")  # noqa: PTH111

# A wheel keeps templates/, static/ and locale/ inside the package; a checkout keeps them beside it.
_PACKAGE_DIR = Path(__file__).resolve().parent.parent
_ASSETS_DIR = _PACKAGE_DIR if (_PACKAGE_DIR / "templates").is_dir() else _PACKAGE_DIR.parent
CHANGELOG_FILE = _ASSETS_DIR / "CHANGELOG.md"

DEBUG = os.environ.get("TALLYNIGHT_DEBUG") == "1"
# A home server is reached by whatever name or address the router gives it.
ALLOWED_HOSTS = ["*"]
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # `recognise_proxy` adds it, on HTTPS alone.
# Under a year, so that nobody can have the name put on browsers' permanent list.
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60

# The only address that people use. The server's page can set one that works beside the home one.
PUBLIC_URL = public_url()
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
IS_BEHIND_HTTPS = PUBLIC_URL.startswith("https://")
if IS_BEHIND_HTTPS:
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    ALLOWED_HOSTS = [split_domain_port(SECURE_SSL_HOST)[0], "localhost", "127.0.0.1", "[::1]"]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# The name that the server announces on the home network, if it announces one.
_IS_ANNOUNCED = os.environ.get("TALLYNIGHT_ANNOUNCE", "").strip() != "0" and not PUBLIC_URL
LOCAL_NAME = IDENTITY.name if _IS_ANNOUNCED else ""

# Single sign-on is off without these. `journal.sso.configuration` checks them.
OIDC_ISSUER = os.environ.get("TALLYNIGHT_OIDC_ISSUER", "").strip()
OIDC_CLIENT_ID = os.environ.get("TALLYNIGHT_OIDC_CLIENT_ID", "").strip()
OIDC_CLIENT_SECRET = os.environ.get("TALLYNIGHT_OIDC_CLIENT_SECRET", "").strip()
OIDC_NAME = os.environ.get("TALLYNIGHT_OIDC_NAME", "").strip()

INSTALLED_APPS = [
    "journal",
    "scorepad",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "scorepad.config.storage.StaticFilesConfig",
    "axes",
    "csp",
    "django_htmx",
    "heroicons",
]

MIDDLEWARE = [
    "journal.middleware.proxy.recognise_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "journal.middleware.responses.CompressPages",
    "journal.middleware.languages.use_browser_language",
    "journal.middleware.changes.announce_posts",
    "journal.middleware.responses.keep_private",
    "csp.middleware.CSPMiddleware",
    # This is outside the session's middleware, whose cookie is part of an answer.
    "journal.middleware.repeated_forms.answer_once",
    "journal.middleware.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "journal.middleware.languages.use_account_language",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "journal.middleware.responses.explain_wrong_methods",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "scorepad.config.urls"
WSGI_APPLICATION = "scorepad.config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS_DIR / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "journal.context_processors.journal_in_view",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "heroicons.templatetags.heroicons",
                "journal.templatetags.journal",
                "journal.templatetags.icons",
                "journal.templatetags.links",
                "journal.templatetags.counts",
                "journal.templatetags.filters",
                "journal.templatetags.stored_filters",
                "journal.templatetags.facts",
                "journal.templatetags.shelves",
                "journal.templatetags.languages",
                "journal.templatetags.slots",
            ],
        },
    }
]

JOURNAL_SCORER = "scorepad.scorer.Scorepad"

DATABASES = {"default": chosen_database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "journal.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = datetime.timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = ["ip_address"]  # Never by name, which anyone could type.
AXES_WHITELIST_CALLABLE = "journal.throttling.is_known_browser"
AXES_LOCKOUT_TEMPLATE = "journal/accounts/throttled.html"
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
LOGIN_URL = "signin"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60  # The longest that browsers allow.
SESSION_COOKIE_NAME = IDENTITY.cookie

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # A page at the IP address asks whether its phone can find the server by name.
        "connect-src": [SELF, f"http://{LOCAL_NAME}:*"] if LOCAL_NAME else [SELF],
        # The hash is of the one inline rule, in templates/frame/shell.html.
        "style-src": [SELF, "'sha256-Ngvvth3plOsBTn7B8lkGqas66JJgMv74SWTaougjSJk='"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# The preview of an import has a field for each column, person and game; BGG has a file a page.
DATA_UPLOAD_MAX_NUMBER_FIELDS = DATA_UPLOAD_MAX_NUMBER_FILES = 2000

TIME_ZONE = "UTC"
USE_I18N = True
LANGUAGE_CODE = "en"
# Each by its own name, as those who look for it write it.
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français")]
LOCALE_PATHS = [_ASSETS_DIR / "locale"]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS_DIR / "static"]
WHITENOISE_ALLOW_ALL_ORIGINS = False
MEDIA_ROOT = DATA_DIR / "photos"
STORAGES = {
    "default": {"BACKEND": "scorepad.config.storage.WholeFileStorage"},
    "uploads": {
        "BACKEND": "scorepad.config.storage.WholeFileStorage",
        "OPTIONS": {"location": DATA_DIR / "uploads"},
    },
    "staticfiles": {"BACKEND": "scorepad.config.storage.HashedStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    # With debug off, Django would send errors only to e-mail.
    "filters": {"outages": {"()": "scorepad.config.log_filters.OneLine"}},
    "handlers": {
        "errors": {"class": "logging.StreamHandler", "level": "ERROR", "filters": ["outages"]}
    },
    "root": {"handlers": ["errors"]},
}

"""The yardstick: a stock Django admin page that lists 25 of 10,000 rows, on waitress and SQLite.

Run as a module, it prints its port and the cookie of a signed-in session, then serves.
"""

import logging
import sys

import django
from django.conf import settings
from waitress.server import create_server

PATH = "/admin/auth/user/"
urlpatterns = []


def configure(folder):
    """As `django-admin startproject` does, with debug off."""
    apps = ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
    processors = [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]
    settings.configure(
        SECRET_KEY="only a benchmark",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        STATIC_URL="static/",
        INSTALLED_APPS=[f"django.contrib.{app}" for app in apps],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": processors},
            }
        ],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/db"}},
    )
    django.setup()


def serve():
    from django.contrib import admin
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.core.wsgi import get_wsgi_application
    from django.test import Client
    from django.urls import path

    admin.site.get_model_admin(User).list_per_page = 25
    urlpatterns.append(path("admin/", admin.site.urls))
    call_command("migrate", verbosity=0)
    User.objects.bulk_create(User(username=f"user{number}") for number in range(9999))
    client = Client()
    client.force_login(User.objects.create_superuser("owner"))
    server = create_server(get_wsgi_application(), host="127.0.0.1", port=0)
    print(server.effective_port, client.cookies["sessionid"].value, flush=True)
    logging.disable(logging.WARNING)
    server.run()


if __name__ == "__main__":
    configure(sys.argv[1])
    serve()

"""A WebKitGTK browser that keeps its profile in the folder that it is given.

WebKitWebDriver starts it, with the system's Python. The usual one keeps nothing once it closes.
"""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})

from gi.repository import Gtk, WebKit2  # noqa: E402


def context_in(profile):
    storage = WebKit2.WebsiteDataManager(
        base_data_directory=f"{profile}/data", base_cache_directory=f"{profile}/cache"
    )
    storage.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
    storage.set_tls_errors_policy(WebKit2.TLSErrorsPolicy.IGNORE)
    storage.get_cookie_manager().set_persistent_storage(
        f"{profile}/cookies.sqlite", WebKit2.CookiePersistentStorage.SQLITE
    )
    return WebKit2.WebContext.new_with_website_data_manager(storage)


def open_window(context):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    window = Gtk.Window(child=view)
    view.connect("close", Gtk.main_quit)
    window.show_all()
    return view


def hand_over(context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("MiniBrowser")  # Selenium asks for it by that name.
    session.set_application_info(about)
    session.connect("create-web-view", lambda _: open_window(context))


if __name__ == "__main__":
    context = context_in(sys.argv[1])
    context.set_automation_allowed(True)
    context.connect("automation-started", hand_over)
    Gtk.main()

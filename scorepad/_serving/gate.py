"""Hands a request to Django once all of it is here, so that a slow phone holds no thread."""

import io
import tempfile
from collections.abc import Iterable
from typing import IO, Any, NamedTuple
from wsgiref.util import FileWrapper

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import HttpRequest
from django.utils.translation import get_language_from_request, gettext_lazy, override
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import Message, Receive, Scope, Send

MOST_BYTES = 2**30
_IN_MEMORY = 512 * 1024
_BLOCK = 256 * 1024
_PAGE_THREADS = 6
_TOO_LARGE = gettext_lazy("One upload can be 1 GB at most.")
_DISK_FULL = gettext_lazy(
    "The server's disk is full. Nothing was changed. Free some space, and try again."
)


class Answer(NamedTuple):
    body: bytes
    language: str


class Gate:
    def __init__(self) -> None:
        self._django = get_wsgi_application()
        # Edits never wait behind a photo or a long page. SQLite takes one at a time anyway, and
        # side by side they would sleep on its lock.
        edit_threads = 1 if connection.vendor == "sqlite" else 4
        application: Any = self._call_django
        self._pages, self._edits, self._states = (
            WSGIMiddleware(application, count) for count in (_PAGE_THREADS, edit_threads, 1)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        with tempfile.SpooledTemporaryFile(_IN_MEMORY, buffering=0) as body:
            try:
                refusal = await _take_in(request, body)
            except ClientDisconnect:
                return
            if refusal:
                await refusal(scope, receive, send)
            else:
                await self.ask(scope, body, send)

    async def ask(self, scope: Scope, body: IO[bytes], send: Send) -> None:
        path: str = scope["path"]
        is_a_state = path.endswith(("/state/", "/next/"))
        threads: Any = (
            self._edits
            if path.endswith("/pad/edits/")
            else self._states
            if is_a_state
            else self._pages
        )
        await threads({**scope, "tallynight.body": body}, None, send)

    async def get(self, scope: Scope, path: str) -> Answer | None:
        """Django's answer to the sender of `scope`, unless it is a refusal."""
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        wanted = {**scope, "path": path, "raw_path": path.encode(), "query_string": b""}
        await self.ask(wanted, io.BytesIO(), keep)
        start, *parts = messages
        if start["status"] != 200:
            return None
        body = b"".join(part.get("body", b"") for part in parts)
        return Answer(body, Headers(raw=start["headers"])["content-language"])

    def _call_django(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        body = environ["asgi.scope"]["tallynight.body"]
        environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(body.tell())}
        environ["wsgi.file_wrapper"] = _in_blocks
        environ["tallynight.is_served"] = True
        body.seek(0)
        if settings.PUBLIC_URL:
            environ["wsgi.url_scheme"] = settings.PUBLIC_URL.partition(":")[0]
            # The proxy adds the last address. Any before it are the sender's own word.
            forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
            environ["REMOTE_ADDR"] = forwarded or environ.get("REMOTE_ADDR", "")
        return self._django(environ, start_response)

    # Python keeps frames in 16 KB chunks, and unmaps one whenever a call returns from it. A
    # template that loops at such an edge takes a fifth longer. A frame this large opens a chunk
    # with room for the whole request.
    _call_django.__code__ = _call_django.__code__.replace(co_stacksize=2**14)


def _in_blocks(file: IO[bytes], block_size: int = 0) -> FileWrapper:
    """Django's own blocks are so small that handing each to the event loop would be the cost."""
    return FileWrapper(file, _BLOCK)


async def _take_in(request: Request, body: IO[bytes]) -> PlainTextResponse | None:
    def too_large() -> PlainTextResponse:
        return PlainTextResponse(_worded_for(request, _TOO_LARGE), 413, {"Connection": "close"})

    if int(request.headers.get("Content-Length", 0)) > MOST_BYTES:
        return too_large()
    refusal, size = None, 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > MOST_BYTES:
            return too_large()
        try:
            if not refusal:  # It is read to its end even so, or the browser would hear no answer.
                rest = memoryview(chunk)
                while rest:
                    rest = rest[body.write(rest) :]
        except OSError:
            refusal = PlainTextResponse(_worded_for(request, _DISK_FULL), 507)
    return refusal


def _worded_for(request: Request, words: object) -> str:
    """In the browser's language, since only Django could look up the account's."""
    asking = HttpRequest()
    asking.META["HTTP_ACCEPT_LANGUAGE"] = request.headers.get("Accept-Language", "")
    with override(get_language_from_request(asking)):
        return str(words)

"""Gives a request a thread only while Django works on it, so that a slow phone holds none."""

import asyncio
import contextvars
import io
import tempfile
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, NamedTuple

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.translation import get_language_from_request, gettext_lazy, override
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from journal.traffic import Traffic, traffic_of
from scorepad.server.upload_check import check_sender
from scorepad.server.wsgi_calls import Application, call
from scorepad.system.api_errors import API_ROOT, ApiError

MOST_BYTES = 2**30
_IN_MEMORY = 512 * 1024  # Only a member or a guest may send more, which goes to the disk.
_PAGE_THREADS = 6
_TOO_LARGE = gettext_lazy("One upload can be 1 GB at most.")
_DISK_FULL = gettext_lazy(
    "The server's disk is full. Nothing was changed. Free some space, and try again."
)


class Answer(NamedTuple):
    body: bytes
    language: str


class _EarlyRefusal(Response):
    """Answers at once, and then drops the rest of the body as it comes.

    A browser or a proxy would hear no answer if the connection closed while it was sending.
    """

    def __init__(self, refusal: Response, rest: AsyncIterator[bytes]) -> None:
        super().__init__(refusal.body, refusal.status_code, refusal.headers)
        self._rest = rest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        head = {"status": self.status_code, "headers": self.raw_headers}
        await send({"type": "http.response.start", **head})
        await send({"type": "http.response.body", "body": self.body, "more_body": True})
        async for _chunk in self._rest:
            pass
        await send({"type": "http.response.body"})


class RequestThreads:
    def __init__(self) -> None:
        self._django = get_wsgi_application()
        # Edits never wait behind a photo or a long page. SQLite takes one at a time anyway, and
        # side by side they would sleep on its lock.
        edit_threads = 1 if connection.vendor == "sqlite" else 4
        self._threads = {
            Traffic.PAGE: ThreadPoolExecutor(_PAGE_THREADS, "pages"),
            Traffic.CELL_EDIT: ThreadPoolExecutor(edit_threads, "edits"),
            Traffic.LIVE_STATE: ThreadPoolExecutor(1, "states"),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        with suppress(ClientDisconnect):
            with tempfile.SpooledTemporaryFile(_IN_MEMORY, buffering=0) as body:
                response = await self._take_in(request, body) or await self._ask(scope, body)
            await response(scope, receive, send)

    def finish(self) -> None:
        for threads in self._threads.values():
            threads.shutdown(cancel_futures=True)

    async def get(self, scope: Scope, path: str) -> Answer | None:
        """Django's answer to the sender of `scope`, unless it is a refusal."""
        wanted = {**scope, "path": path, "raw_path": path.encode(), "query_string": b""}
        # The answer is read here, so it must not come compressed.
        wanted["headers"] = [each for each in scope["headers"] if each[0] != b"accept-encoding"]
        response = await self._ask(wanted, io.BytesIO())
        if response.status_code != 200:
            return None
        return Answer(bytes(response.body), response.headers["content-language"])

    async def _take_in(self, request: Request, body: IO[bytes]) -> Response | None:
        """Returns the refusal, if there is one."""
        if int(request.headers.get("Content-Length", 0)) > MOST_BYTES:
            return _too_large(request)
        size, may_upload, chunks = 0, False, request.stream()
        async for chunk in chunks:
            size += len(chunk)
            if size > MOST_BYTES:
                return _too_large(request)
            if size > _IN_MEMORY and not may_upload:
                threads = self._threads[Traffic.LIVE_STATE]
                verdict = await _in_thread(threads, check_sender, request.scope, io.BytesIO())
                if verdict.status_code != 204:
                    return _EarlyRefusal(verdict, chunks)
                may_upload = True
            try:
                rest = memoryview(chunk)
                while rest:
                    rest = rest[body.write(rest) :]
            except OSError:
                return _EarlyRefusal(_refusal(request, _DISK_FULL, 507), chunks)
        return None

    async def _ask(self, scope: Scope, body: IO[bytes]) -> Response:
        threads = self._threads[_traffic_at(scope["path"])]
        return await _in_thread(threads, self._django, scope, body)


def _traffic_at(path: str) -> Traffic:
    if path.startswith(settings.STATIC_URL):  # These have no view to ask.
        return Traffic.PAGE
    try:
        return traffic_of(resolve(path).func)
    except Resolver404:
        return Traffic.PAGE


async def _in_thread(
    threads: ThreadPoolExecutor, application: Application, scope: Scope, body: IO[bytes]
) -> Response:
    context = contextvars.copy_context()  # So that one request's language never reaches the next.
    return await asyncio.wrap_future(threads.submit(context.run, call, application, scope, body))


def _too_large(request: Request) -> Response:
    refusal = _refusal(request, _TOO_LARGE, 413)
    refusal.headers["Connection"] = "close"
    return refusal


def _refusal(request: Request, words: object, status: int) -> Response:
    if not request.scope["path"].startswith(API_ROOT):
        return PlainTextResponse(_worded_for(request, words), status)
    with override("en"):
        content = ApiError("body", str(words), status).response().content
    return Response(content, status, media_type="application/json")


def _worded_for(request: Request, words: object) -> str:
    """In the browser's language, since only Django could look up the account's."""
    asking = HttpRequest()
    asking.META["HTTP_ACCEPT_LANGUAGE"] = request.headers.get("Accept-Language", "")
    with override(get_language_from_request(asking)):
        return str(words)

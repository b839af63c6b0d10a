"""Calls Django, and turns its answer into one that the event loop sends at the phone's pace."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import IO, Any
from wsgiref.util import FileWrapper

from a2wsgi.wsgi import build_environ
from django.db import close_old_connections
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

Application = Callable[[dict[str, Any], Any], Iterable[bytes]]

_BLOCK = 256 * 1024


class _Download(StreamingResponse):
    """Reads the next block only when the phone has taken the last, and holds no thread between."""

    def __init__(self, file: FileWrapper, status: int) -> None:
        super().__init__(file, status)
        self._file = file

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            await asyncio.to_thread(self._file.close)  # Django's code may not run in the loop.


def call(application: Application, scope: Scope, body: IO[bytes]) -> Response:
    """Returns the application's answer. The position of `body` must be its end."""
    status, headers = 0, []

    def start_response(status_line: str, fields: list[tuple[str, str]]) -> None:
        nonlocal status
        status = int(status_line.split()[0])
        for name, value in fields:
            headers.append((name.lower().encode("latin-1"), value.strip().encode("latin-1")))

    content: Any = application(_environ(scope, body), start_response)
    if isinstance(content, FileWrapper):
        close_old_connections()  # Django would do so on closing the file, but in another thread.
        response: Response = _Download(content, status)
    else:
        with closing(content):
            response = Response(b"".join(content), status)
    response.raw_headers = headers
    return response


def _environ(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    environ: dict[str, Any] = dict(build_environ(scope, body))  # type: ignore[arg-type]
    environ["CONTENT_LENGTH"] = str(body.tell())
    environ["wsgi.file_wrapper"] = _in_blocks
    environ["tallynight.is_served"] = True
    body.seek(0)
    return environ


def _in_blocks(file: IO[bytes], block_size: int = 0) -> FileWrapper:
    """Django's own blocks are so small that handing each to the event loop would be the cost."""
    return FileWrapper(file, _BLOCK)

"""The route that receives a learner's file. It stays in memory, and only until it is read."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette import status
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from neuron_lab.lesson.course import PAGES
from neuron_lab.lesson.language import choose_language
from neuron_lab.lesson.parts import LessonLoader
from neuron_lab.live.uploads import find_upload, hand_over, read_upload
from neuron_lab.runs.executor import compute

# Files beyond this many bytes at once wait in the network, so that a class cannot fill memory.
BYTES_AT_ONCE = 70_000_000
STALL_SECONDS, TRANSFER_SECONDS = 20, 300


class Uploads:
    def __init__(self, load_lesson: LessonLoader) -> None:
        self._load_lesson = load_lesson
        self._held = 0
        self._room = asyncio.Condition()

    async def receive(self, request: Request) -> Response:
        """Answers with the ticket for which the tab's session gets the result."""
        query, length = request.query_params, request.headers.get("content-length", "")
        lesson = self._load_lesson(query["lesson"]) if query.get("lesson") in PAGES else None
        upload = lesson and find_upload(lesson, query.get("key", ""))
        if not upload or not length.isdecimal():
            return Response(status_code=status.HTTP_400_BAD_REQUEST)
        if int(length) > upload.megabytes * 1_000_000:
            return Response(status_code=413)
        async with self._room_for(int(length)):
            try:
                content = await _body(request, int(length))
            except ClientDisconnect, TimeoutError:
                return Response(status_code=status.HTTP_408_REQUEST_TIMEOUT)
            name, language = query.get("name", "")[:255], choose_language(query.get("lang"), None)
            result = await compute(read_upload, upload.read, content, name, language)
        return PlainTextResponse(hand_over(result))

    @asynccontextmanager
    async def _room_for(self, size: int) -> AsyncIterator[None]:
        async with self._room:
            await self._room.wait_for(lambda: self._held + size <= BYTES_AT_ONCE)
            self._held += size
        try:
            yield
        finally:
            async with self._room:
                self._held -= size
                self._room.notify_all()


async def _body(request: Request, length: int) -> bytes:
    chunks, stream = [], request.stream()
    async with asyncio.timeout(TRANSFER_SECONDS):
        while length > 0:
            chunks.append(await asyncio.wait_for(anext(stream), STALL_SECONDS))
            length -= len(chunks[-1])
    return b"".join(chunks)

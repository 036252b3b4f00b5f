"""The live socket, uploads, and the files that installed packages carry for the browser."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import streamlit as st
from starlette import status
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from neuron_lab.classroom import rooms
from neuron_lab.hosts.streamlit.runtime import live_file
from neuron_lab.hosts.streamlit.turns import Line
from neuron_lab.hosts.streamlit.uploads import Uploads
from neuron_lab.lesson.parts import LessonLoader
from neuron_lab.live.session import BadMessage, Session
from neuron_lab.runs import presence

# A page never needs more than this, so a client that floods is simply kept waiting.
MESSAGES_PER_SECOND = 125
# The most of the event loop's time that one client can take in the long run.
LOOP_SHARE = 0.5
BURST_SECONDS = 0.25
SILENCE_SECONDS = 180
WORKING_SECONDS = 1
NEWS_SECONDS = 0.1  # between two calls to the same page


def live_routes(load_lesson: LessonLoader, line: Line) -> list[BaseRoute]:
    """Streamlit gives an app's own routes no base path, so it is added here."""
    base = "/".join(filter(None, [st.get_option("server.baseUrlPath").strip("/"), "live"]))
    return [
        WebSocketRoute(f"/{base}/socket", partial(serve, load_lesson, line)),
        Route(f"/{base}/upload", partial(upload, Uploads(load_lesson)), methods=["POST"]),
        Route(f"/{base}/replica", replica),
        Route(f"/{base}/{{name}}", live_file),
    ]


async def replica(_request: Request) -> Response:
    """A proxy sends this where it would now send the room's sockets. A page elsewhere then moves."""
    return Response(rooms.REPLICA, headers={"Cache-Control": "no-store"})


def origin_allowed(origin: str | None, host: str | None) -> bool:
    """Only our own pages may connect. Programs other than browsers send no Origin."""
    if not is_host_allowed(host):
        return False
    if origin is None or origin in st.get_option("server.corsAllowedOrigins"):
        return True
    with suppress(ValueError):
        return urlsplit(origin).netloc == host
    return False


async def upload(uploads: Uploads, request: Request) -> Response:
    if not origin_allowed(request.headers.get("origin"), request.headers.get("host")):
        return Response(status_code=status.HTTP_403_FORBIDDEN)
    return await uploads.receive(request)


async def serve(load_lesson: LessonLoader, line: Line, socket: WebSocket) -> None:
    if not origin_allowed(socket.headers.get("origin"), socket.headers.get("host")):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    session, code = Session(load_lesson), None
    news = asyncio.Event()
    session.bell.ring, ringing = news.set, asyncio.create_task(pass_on(socket, news))
    reassuring = asyncio.create_task(reassure(socket, session))
    try:
        code = await converse(socket, session, line)
    except (BadMessage, TimeoutError) as error:
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(status.WS_1008_POLICY_VIOLATION, str(error))
    except WebSocketDisconnect:
        pass
    finally:
        ringing.cancel()
        reassuring.cancel()
        rooms.hang_up(session.bell)
        if session.token:
            presence.expect(session.token, presence.RELOAD_SECONDS)
            # A phone that sleeps or loses its network says no goodbye, and keeps its things.
            if code in (status.WS_1000_NORMAL_CLOSURE, status.WS_1001_GOING_AWAY):
                presence.tab_closed(session.token)


async def converse(socket: WebSocket, session: Session, line: Line) -> int:
    """Answer until the socket closes, and return its closing code."""
    paid_until = 0.0
    while True:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            return message["code"]
        if message.get("text") is None:
            raise BadMessage("not text")
        await line.wait()
        reply = await session.answer(message["text"])
        async with asyncio.timeout(SILENCE_SECONDS):
            await socket.send_text(reply)
        now = time.monotonic()
        cost = max(1 / MESSAGES_PER_SECOND, session.busy_seconds / LOOP_SHARE)
        paid_until = max(paid_until, now - BURST_SECONDS) + cost
        await asyncio.sleep(max(0, paid_until - now))  # even 0 lets the others have their turn


async def reassure(socket: WebSocket, session: Session) -> None:
    """During a slow action, so that the page does not give the socket up and ask again."""
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await asyncio.sleep(WORKING_SECONDS)
            if time.perf_counter() - session.running_since > WORKING_SECONDS / 2:
                await socket.send_text('{"working":true}')


async def pass_on(socket: WebSocket, news: asyncio.Event) -> None:
    """Tell the page that its room has news. It then asks, as it does after a gesture."""
    with suppress(WebSocketDisconnect, RuntimeError):
        while await news.wait():
            news.clear()
            await socket.send_text('{"news":true}')
            await asyncio.sleep(NEWS_SECONDS)

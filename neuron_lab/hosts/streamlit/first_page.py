"""Middleware that adds our notices and script to Streamlit's index.html, at whatever path."""

from pathlib import PurePosixPath

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from neuron_lab.classroom.arrival import arrival_html

# The page must come whole and uncompressed. A copy that a browser kept may lack our part.
DROPPED_FROM_REQUEST = (b"accept-encoding", b"range", b"if-none-match", b"if-modified-since")
# These describe the file on disk, not what is sent.
DROPPED_FROM_RESPONSE = ("content-length", "etag", "last-modified", "accept-ranges")


class FirstPage:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or _is_asset(scope["path"]):
            return await self.app(scope, receive, send)
        is_page = False

        async def send_amended(message: Message) -> None:
            nonlocal is_page
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_page = headers.get("content-type", "").startswith("text/html")
                for name in DROPPED_FROM_RESPONSE if is_page else ():
                    del headers[name]
            elif is_page:
                ending = f"{arrival_html()}</body>".encode()
                message["body"] = message.get("body", b"").replace(b"</body>", ending)
            await send(message)

        kept = [header for header in scope["headers"] if header[0] not in DROPPED_FROM_REQUEST]
        await self.app({**scope, "headers": kept}, receive, send_amended)


def _is_asset(path: str) -> bool:
    """Scripts, styles and fonts keep their compression and caching."""
    return PurePosixPath(path).suffix in (".js", ".css", ".woff2")

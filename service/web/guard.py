"""Stands before every route: refuses foreign pages and strangers, and says which device is asking."""

from collections.abc import Collection
from dataclasses import replace
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deckseer.rules.errors import DeckseerError, ForbiddenError, InvalidError
from deckseer.service.web import addresses
from deckseer.service.web.devices import LOCAL, Device, Devices
from deckseer.service.web.errors import NotJoinedError, TooFastError, refusal
from deckseer.service.web.throttle import Throttle

REQUESTS_A_SECOND = 100
REQUESTS_AT_ONCE = 1000
REVOKED = 4401

_OPEN = ("/join", "/api/join", "/api/join/check")
_FORWARDED = ("forwarded", "x-forwarded-for", "x-real-ip")
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; img-src 'self' blob: data:; "
    "media-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)


class Guard:
    """Sets `state.device`, which is None only on the join page, and `state.local`."""

    def __init__(self, app: ASGIApp, devices: Devices, names: Collection[str] = ()) -> None:
        self._app = app
        self._devices = devices
        self._names = addresses.own_names() | {name.lower() for name in names}
        self._requests = Throttle(REQUESTS_AT_ONCE, REQUESTS_A_SECOND)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        try:
            self._admit(connection)
        except DeckseerError as error:
            return await _turn_away(error, scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                policy = _POLICY.format(host=connection.headers["host"])
                for name, value in {**_HEADERS, "Content-Security-Policy": policy}.items():
                    headers.setdefault(name, value)
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _admit(self, connection: HTTPConnection) -> None:
        host = self._checked_host(connection)
        _check_origin(connection)
        address = address_of(connection)
        local = addresses.is_loopback(address) and addresses.means_here(host) and not is_relayed(connection)
        if not local and not self._requests.take(address):
            raise TooFastError(f"This device is over the limit of {REQUESTS_A_SECOND} requests a second.")
        device = self._identify(connection, local=local)
        if device is None and not _is_open(connection.scope["path"]):
            raise NotJoinedError("This device has not joined the table. Open /join and give the code.")
        connection.state.local = local
        connection.state.device = device and _lowered(device, connection.query_params.get("as"), local=local)

    def _checked_host(self, connection: HTTPConnection) -> str:
        """A foreign page can point its own name at this machine, so only our names and addresses pass."""
        header = connection.headers.get("host", "")
        try:
            parts = urlsplit(f"//{header}")
            host = (parts.hostname or "").rstrip(".") if parts.netloc == header and parts.port != 0 else ""
        except ValueError:
            host = ""
        if "@" in header or not (addresses.is_address(host) or host in self._names):
            raise ForbiddenError(
                f"The Host {header[:80]!r} is not a name of this machine. Use its address, or start the "
                "server with --allow-host."
            )
        return host

    def _identify(self, connection: HTTPConnection, *, local: bool) -> Device | None:
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self._devices.find(token.strip())
        return self._devices.find(connection.cookies.get(cookie_name(connection), "")) or (
            LOCAL if local else None
        )


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def is_relayed(connection: HTTPConnection) -> bool:
    """Whether a proxy passed this on, so that its address is not the device's own."""
    return any(header in connection.headers for header in _FORWARDED)


def cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies between ports, and the demo may run beside a real table."""
    return f"deckseer-{connection.url.port or 0}"


def _check_origin(connection: HTTPConnection) -> None:
    headers = connection.headers
    origin = headers.get("origin")
    if origin is not None and origin.lower().partition("://")[2] != headers["host"].lower():
        raise ForbiddenError(
            f"The Origin {origin[:80]!r} is another site's page, which may not use this table."
        )
    # An <img> or a link sends no Origin. Another site may link to our pages, and no more.
    linked = headers.get("sec-fetch-mode") == "navigate" and connection.scope["path"] in ("/", "/join")
    if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not linked:
        raise ForbiddenError("Another site's page may not use this table.")


def _is_open(path: str) -> bool:
    return path in _OPEN or (path.startswith("/static/join/") and ".." not in path and "\\" not in path)


def _lowered(device: Device, role: str | None, *, local: bool) -> Device:
    if role is None or role == device.role:
        return device
    if role == "overlay":
        return replace(device, role="overlay")
    if role != "table":
        raise InvalidError("as must be table or overlay")
    if device.role != "gm" and not local:
        raise ForbiddenError("This device did not join as the table's screen.")
    return replace(device, role="table")


async def _turn_away(error: DeckseerError, scope: Scope, receive: Receive, send: Send) -> None:
    stranger = isinstance(error, NotJoinedError)
    if scope["type"] == "websocket":
        if stranger:  # A page can read the reason only if the socket was opened first.
            await send({"type": "websocket.accept"})
        await send({"type": "websocket.close", "code": REVOKED if stranger else 1008})
        return
    response: Response = refusal(error)
    if stranger and scope["path"] == "/":
        response = RedirectResponse("/join", 303)
    await response(scope, receive, send)

"""Listens, says where, and serves until it is told to stop."""

import errno
import gc
import io
import os
import signal
import socket
import sys
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import segno
import uvicorn

from deckseer.rules.errors import DeckseerError
from deckseer.service.web import addresses
from deckseer.service.web.app import create_app
from deckseer.service.web.room import Room

_LARGEST_MESSAGE = 4096  # Pages only listen on their WebSocket.
#: SIGBREAK is Ctrl+Break, which only Windows has.
_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


def listen(host: str, port: int) -> socket.socket:
    """Takes the port first, so that the commonest trouble is heard of before anything slow."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM)
    try:
        if os.name != "nt":  # There it would let two servers share a port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((host, port))
        listener.listen(128)
    except (OSError, UnicodeError, TypeError) as error:
        listener.close()
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            problem = f"Port {port} is in use, perhaps by another deckseer. Stop that, or choose another"
            raise DeckseerError(f"{problem} with --port.") from None
        if isinstance(error, PermissionError):
            raise DeckseerError(
                f"Permission to use port {port} was denied. Try a --port above 1023."
            ) from None
        raise DeckseerError(
            f"--host {host} is not an address of this machine. Leave it out to use all."
        ) from None
    return listener


class Server(uvicorn.Server):
    def __init__(
        self, room: Room, listener: socket.socket, *, https: bool = False, names: Collection[str] = ()
    ) -> None:
        self._room, self._listener = room, listener
        bound, port = listener.getsockname()[:2]
        address = addresses.reachable_at(bound)
        room.url = addresses.url(address, port, secure=https)
        self.alone = addresses.is_loopback(address)
        #: Where this machine opens the table with no code, unless the server is bound to another address.
        self.local_url = None
        if addresses.means_here(bound):
            self.local_url = addresses.url(
                {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound), port, secure=https
            )
        certificate = None
        if https:
            from deckseer.service.web.certificate import certificate_for

            hosts = {address, "127.0.0.1", *addresses.own_names(), *names}
            certificate = str(certificate_for(hosts, room.shelf.data))
        config = uvicorn.Config(
            create_app(room, names),
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            lifespan="off",
            ws_max_size=_LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
            ssl_certfile=certificate,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        gc.freeze()  # Or a full collection, walking all that was imported, would now and then delay a result.
        self.run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._room.hub.close()  # Answers the pages that are waiting for a change.
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """As uvicorn's own, but without raising the signal again, so that the table gets closed."""
        stops = _STOPS if threading.current_thread() is threading.main_thread() else []
        before = {each: signal.signal(each, self.handle_exit) for each in stops}
        try:
            yield
        finally:
            for each, handler in before.items():
                signal.signal(each, handler)

    def greeting(self) -> str:
        """The addresses, the codes and the QR code, for the terminal."""
        room, devices = self._room, self._room.devices
        invitation = f"{room.url}/join?code={devices.join_code}&role=table"
        lines = [f"deckseer is serving “{room.table.settings.name}”.", "", _qr(invitation)]
        if self.local_url:
            lines.append(f"  On this computer:  {self.local_url}/")
        lines += [
            f"  On the tablet:     {invitation}  (or scan the QR code)",
            f"  Players:           {room.url}/join  with the code {devices.join_code}",
            f"  The GM only:       {room.url}/join?code={devices.gm_code}&role=gm  (code {devices.gm_code})",
            "",
        ]
        if self.alone:
            lines.append("Other devices can't reach this address. Join a network, and leave out --host.")
        if self.config.is_ssl:
            lines.append("Each browser will warn once that the certificate is self-signed: choose to go on.")
        return "\n".join([*lines, "Ctrl-C stops the server."])


def _qr(text: str) -> str:
    """In half blocks, unless the terminal's encoding lacks them."""
    try:
        "▀▄█".encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        rows = segno.make_qr(text).matrix_iter(border=2)
        return "".join("".join("  " if dark else "##" for dark in row) + "\n" for row in rows)
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, border=2, compact=True)
    return drawing.getvalue()

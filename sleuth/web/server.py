"""The page's server, from its socket to its last save."""

from contextlib import suppress
from pathlib import Path

import uvicorn

from sleuth.play.view import Message
from sleuth.web import network
from sleuth.web.desk import Desk
from sleuth.web.games import Games
from sleuth.web.routes import application
from sleuth.web.secret import Secret

_SECONDS_TO_FINISH = 3


class Server:
    """Once it is made, `link` works on this computer, and any `lan_links` on its networks."""

    def __init__(self, file: Path | None, port: int, *, lan: bool = False, renew: bool = False) -> None:
        """A bad file, a port in use or a missing network raises a `SleuthError`, and leaves the secret as it was."""
        hosts = network.lan_addresses() if lan else []
        self._socket = network.listen(port, lan=lan)
        self._desk = Desk(Games(file))
        try:
            if file:
                self._desk.find(self._desk.games.name_of(file))
        except BaseException:
            self._socket.close()
            raise
        secret, self.port = Secret.recalled(renew=renew), self._socket.getsockname()[1]
        self.link, *self.lan_links = (
            f"http://{host}:{self.port}/?key={secret.key}" for host in (network.LOOPBACK, *hosts)
        )
        # A log of requests would hold the secret.
        config = uvicorn.Config(
            application(self._desk, secret),
            access_log=False,
            log_config=None,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> list[Message]:
        """Serve until Ctrl+C or `stop`, and then say what isn't saved."""
        with self._socket, suppress(KeyboardInterrupt):
            self._uvicorn.run([self._socket])
        return self._desk.close()

    def stop(self) -> None:
        """End `run`, from another thread."""
        self._uvicorn.should_exit = True

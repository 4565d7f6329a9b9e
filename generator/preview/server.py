"""Starting and stopping the preview."""

import errno
import socket
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from threading import Thread

import uvicorn

from generator.common import bundled, interrupts
from generator.common.errors import refuse
from generator.content.files.folder import GameFolder
from generator.preview.editor import Editor
from generator.preview.guard import ADDRESS
from generator.preview.job_queue import JobQueue
from generator.preview.previewer import Previewer
from generator.preview.routes import application
from generator.preview.secret import users_secret
from generator.preview.watcher import Watcher
from generator.rules.making import CharacterOrder

_GRACE = 2  # seconds for open connections to end
_TURN = 0.0002  # seconds; while a job runs, each of a page's thousands of calls to PDFium waits this long


def run_preview(
    folder: GameFolder,
    previewer: Previewer,
    first: CharacterOrder,
    given: Collection[str],
    port: int,
    out: Path,
    ready: Callable[[str], None],
) -> None:
    """Serve the preview until Ctrl-C. `ready` is given its address, with the secret.

    `given` names what the user typed of the `first` stack. For the rest, a browser keeps what it last had.
    """
    sys.setswitchinterval(_TURN)
    jobs, editor, secret = JobQueue(), Editor(folder, previewer), users_secret()
    watcher = Watcher(lambda: [editor.sources.game.path, editor.sources.characters.path, bundled.TEMPLATES])
    app = application(editor, first, given, previewer, jobs, watcher, secret, out)
    server = uvicorn.Server(
        uvicorn.Config(app, log_level="error", ws="none", proxy_headers=False, timeout_graceful_shutdown=_GRACE)
    )
    with _listen(port) as listener:
        serving = Thread(target=server.run, args=([listener],), daemon=True)
        serving.start()
        with suppress(KeyboardInterrupt):
            ready(f"http://{ADDRESS}:{listener.getsockname()[1]}/#secret={secret}")
            # Ctrl-C may be swallowed, as by a finalizer or while a save holds it.
            jobs.work_while(lambda: serving.is_alive() and not interrupts.received)
        previewer.close()
        watcher.stop()
        server.should_exit = True
        while serving.is_alive():
            jobs.turn_away()
            serving.join(0.05)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((ADDRESS, port))
    except OSError as error:
        other = f"--port {port + 1 if 1024 <= port < 65535 else 0}"
        if error.errno == errno.EADDRINUSE:
            fix = f"If a preview is running in another window, use that one or stop it with Ctrl-C. Or add {other}."
            raise refuse(f"Port {port} is already in use.", fix) from error
        raise refuse(f"Port {port} cannot be used: {error.strerror}.", f"Add {other}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Otherwise a small answer may wait for 40 ms.
    return listener

"""The serve command."""

from functools import partial
from typing import Annotated

from typer import Option

from generator.cli.options import Common, Ink, Wanted
from generator.cli.printing import STACK


def serve(
    common: Common,
    ink: Ink,
    port: Annotated[int, Option(min=0, max=65535, help="Where to listen on this computer; 0 is any free port.")] = 8765,
) -> None:
    """A live preview in your browser, updated each time you save."""
    from generator.jobs.opening import open_game
    from generator.preview.proofs import Proofs
    from generator.preview.server import run_preview

    def ready(address: str) -> None:
        print(f"Open {address} in your browser.\nIt follows every save in {folder.label('')}.")
        print("Press Ctrl-C to stop.", flush=True)

    folder = common.folder()
    proofs = Proofs(
        partial(open_game, folder, common.variant or (), common.strict), ink.printing(common), common.strict
    )
    run_preview(folder, proofs, Wanted().order(STACK), port, ready)
    print("\nThe preview has stopped.")

"""The command line. Commands import what they need as they run, so that --help is quick."""


def main() -> None:
    try:
        from generator.cli.process import run  # It is imported here because Ctrl-C may come during the first import.

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None

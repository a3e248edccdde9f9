"""The `corpsman` command. Each subcommand imports what it needs, so that signals are handled from the start."""

import argparse
import contextlib
import signal
import sys
from importlib.util import find_spec

from bot.operating.exits import Exit, Stop

DEMO_NEEDS = ("simcord", "markdown_it", "linkify_it", "regex", "av")
NO_DEMO = (
    "The demo needs the “demo” extra. In a checkout of Corpsman, run “uv run --extra demo corpsman demo”, "
    'or install it with “pip install ".[demo]"”.'
)


def _run(args: argparse.Namespace) -> Exit:
    with contextlib.suppress(KeyboardInterrupt):
        from bot.operating import running, settings

        settings.require_sqlite()
        running.run(settings.load(), force_sync=args.sync)
    return Exit.OK


def _demo(args: argparse.Namespace) -> Exit:
    if not all(map(find_spec, DEMO_NEEDS)):
        raise Stop(Exit.UNAVAILABLE, NO_DEMO)
    with contextlib.suppress(KeyboardInterrupt):
        from bot.demo import run
        from bot.operating import settings

        settings.require_sqlite()
        run(rules=args.rules, port=args.port or None, open_browser=not args.no_browser)
    return Exit.OK


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="corpsman",
        description="A Discord bot that keeps the medical books of tabletop games. With no command, it runs.",
        epilog="Settings come from the environment, and from .env in the working directory.",
    )
    sync = "send the slash commands to Discord even if they have not changed"
    parser.add_argument("--sync", action="store_true", help=sync)
    parser.set_defaults(command=_run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    run = commands.add_parser("run", help="connect to Discord and serve")
    run.add_argument("--sync", action="store_true", default=argparse.SUPPRESS, help=sync)

    demo = commands.add_parser("demo", help="play a fight in a browser, with no token")
    demo.add_argument("--rules", choices=("morrow", "twilight"), default="morrow", help="default: morrow")
    demo.add_argument("--port", type=_port, metavar="N", help="default: any that is free")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(command=_demo)
    return parser


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    args = _parser().parse_args()
    try:
        return int(args.command(args))
    except Stop as stop:
        print(stop, file=sys.stderr)
        return stop.code
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return Exit.INTERRUPTED

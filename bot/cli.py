"""The `corpsman` command. Each subcommand imports what it needs, so that signals are handled from the start."""

import argparse
import contextlib
import io
import os
import signal
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from types import FrameType

from bot.operating.exits import Exit, FatalError

NO_DEMO = (
    "The demo needs the “demo” extra. In a checkout of Corpsman, run “uv run --extra demo corpsman demo”, "
    'or install it with “pip install ".[demo]"”.'
)


def _on_signals(handler: Callable[[int, FrameType | None], object]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)


def _run(args: argparse.Namespace) -> Exit:
    # Nothing is open yet, and an exception raised in the middle of an import can be swallowed or changed by it.
    _on_signals(lambda *_: os._exit(Exit.OK))
    from bot.operating import running, settings

    with contextlib.suppress(KeyboardInterrupt):
        _on_signals(signal.default_int_handler)
        running.run(settings.load(), force_sync=args.sync)
    return Exit.OK


def _demo(args: argparse.Namespace) -> Exit:
    if not find_spec("simcord"):
        raise FatalError(Exit.UNAVAILABLE, NO_DEMO)
    with contextlib.suppress(KeyboardInterrupt):
        from bot.demo import run
        from bot.operating import settings

        settings.require_sqlite()
        run(rules=args.rules, port=args.port or None, open_browser=not args.no_browser)
    return Exit.OK


def _backup(args: argparse.Namespace) -> Exit:
    from bot.operating import backup, settings

    return backup.back_up(settings.load().data_dir, args.destination)


def _restore(args: argparse.Namespace) -> Exit:
    from bot.operating import restore, settings

    return restore.restore(settings.load().data_dir, args.source, args.server)


def _check(_: argparse.Namespace) -> Exit:
    from bot.operating import check, settings

    return check.check(settings.load())


def _server(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("must be a server's id, which is all digits")
    return int(text)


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

    backup = commands.add_parser("backup", help="copy every server's data, even while the bot runs")
    backup.add_argument(
        "destination", nargs="?", type=Path, metavar="DESTINATION", help="a new folder; default: in DATA_DIR/backups"
    )
    backup.set_defaults(command=_backup)

    restore = commands.add_parser("restore", help="put a backup back, with the bot stopped")
    restore.add_argument("source", type=Path, metavar="SOURCE", help="a backup's folder, or one file")
    restore.add_argument("--server", type=_server, metavar="ID", help="only this server")
    restore.set_defaults(command=_restore)

    commands.add_parser("check", help="report on the settings and every server's data").set_defaults(command=_check)
    return parser


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy code page lacks letters that a name or a path may have
    args = _parser().parse_args()
    if args.command is not _run:
        _on_signals(signal.default_int_handler)
    try:
        return int(args.command(args))
    except FatalError as stop:
        print(stop, file=sys.stderr)
        return stop.code
    except OSError as error:
        print(f"{error.filename or 'corpsman'}: {error.strerror}.", file=sys.stderr)
        return Exit.PROBLEM
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return Exit.INTERRUPTED

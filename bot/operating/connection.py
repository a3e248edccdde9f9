"""What to tell the operator when Discord cannot be reached, or will not have the bot."""

import contextlib
from collections.abc import Iterator

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket

from bot.operating.exits import Exit, FatalError

REJECTED = "Discord rejected the token: reset it on the application's Bot page, and put the new one in DISCORD_TOKEN."
MISCONFIGURED = {  # the gateway's close codes
    4004: REJECTED,
    4010: "Discord rejected the shards: check SHARD_IDS and SHARD_COUNT.",
    4011: "The bot is in too many servers for its shards: raise SHARD_COUNT, or leave it unset.",
}
UNTRUSTED = """\
Discord's certificate could not be verified. Check this computer's date and time. If they are right:
  on Windows, open https://discord.com once in Edge, which fetches the missing root certificate;
  on macOS, run "Install Certificates.command" in Python's folder under Applications;
  on Linux, install the ca-certificates package;
  behind a proxy or antivirus that inspects traffic, set SSL_CERT_FILE in the environment to its certificate's file."""


@contextlib.contextmanager
def explained() -> Iterator[None]:
    """`Exit.UNAVAILABLE` marks what may pass by itself."""
    try:
        yield
    except discord.LoginFailure:
        raise FatalError(Exit.SETTINGS, REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code in MISCONFIGURED:
            raise FatalError(Exit.SETTINGS, MISCONFIGURED[error.code]) from None
        raise FatalError(Exit.UNAVAILABLE, f"Discord closed the connection with code {error.code}.") from None
    except ReconnectWebSocket:  # which the library lets out when a second try to connect is cut off
        raise FatalError(Exit.UNAVAILABLE, "Discord closed the connection as it opened.") from None
    except discord.HTTPException as error:
        raise FatalError(Exit.UNAVAILABLE, f"Discord answered with error {error.status}: try again later.") from None
    except aiohttp.ClientConnectorCertificateError:
        raise FatalError(Exit.UNAVAILABLE, UNTRUSTED) from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound):
        raise FatalError(Exit.UNAVAILABLE, "Discord could not be reached: check the network, and try again.") from None


async def accepts(token: str) -> bool:
    """Whether Discord takes this token. It opens no gateway session."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        with explained():
            try:
                await client.login(token)
            except discord.LoginFailure:
                return False
    return True

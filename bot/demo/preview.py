"""SimCord's preview, made to run with a clock. This leans on its private parts, so its version is pinned."""

import asyncio
from collections.abc import Mapping
from typing import Any, Self

import simcord
from simcord.preview import Preview
from simcord.preview._pages import _Page

from bot.demo.page import PageServer


class LivePreview(Preview):
    """SimCord does one thing at a time, and rejects an action from a page that has not seen the newest post."""

    def __init__(
        self, env: simcord.Env, channel: simcord.ChannelHandle, viewers: tuple[simcord.MemberActor, ...], port: int
    ) -> None:
        super().__init__(
            env,
            channel,
            viewers,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = PageServer(self, port)
        self._turn = asyncio.Lock()

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        return self

    @property
    def is_open(self) -> bool:
        return not self._closed

    @property
    def is_watched(self) -> bool:
        return any(page is not self._python for page in self._pages.values())

    async def pass_time(self, seconds: float) -> None:
        """Move the simulated clock, between actions, and show whatever the bot posts or edits meanwhile."""
        async with self._turn:
            before = self._versions()
            await self.env.advance_time(seconds)
            self._advance_presentation_time()
            if self._versions() != before:
                self._publish_message_pages(reason="refresh")

    def _versions(self) -> dict[int, str | None]:
        messages = self.env.backend.messages.get(self.channel.id, {})
        return {message_id: message.edited_timestamp for message_id, message in messages.items()}

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            if isinstance(body, Mapping):
                body = {**body, "published_revision": self._get_page(context_id).revision}
            return await super()._action(context_id, body)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        """A reloaded page opens at the newest message, not where the demo began."""
        viewer = self.viewers[0] if viewer_id is None else self._viewer(viewer_id)
        return super()._open_page(viewer_id, target_id or self._initial_target(viewer, self.channel.id))

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        if page is self._python and reason != "initial":
            return  # the page that SimCord keeps for scripts, which nobody here reads
        if reason == "action" and page is self._action_page:  # bring the answer into view
            page.target_id = self._initial_target(page.viewer, page.channel_id)
            page.window_end_id = None
        super()._publish(page, reason=reason)

"""The SQL. Each `Queries` is one server's open file, lent to one transaction at a time."""

import sqlite3
from typing import Any

import aiosqlite
import msgspec

from bot import limits
from bot.store.records import Audience, Board, Clock, GameRecord, HistoryLine, Pace, Person, Post

# One statement, since each is a round trip to the connection's thread.
_GAME = """
SELECT g.id, g.channel_id, r.state, g.revision,
    coalesce((SELECT max(entry) FROM history WHERE game_id = g.id), 0),
    (SELECT json_group_array(json_array(role, discord_id, character_id)) FROM people
        WHERE game_id = g.id AND since <= g.revision AND (until IS NULL OR until > g.revision)),
    coalesce((SELECT json_array(channel_id, every, due_ms, idle) FROM clocks WHERE game_id = g.id), 'null'),
    g.notice, c.channel_id, c.private, g.pace,
    (SELECT json_group_array(json_array(message_id, game_id, channel_id, parent_id, private)) FROM boards
        WHERE game_id = g.id)
FROM channels c JOIN games g ON g.id = c.game_id
LEFT JOIN revisions r ON r.game_id = g.id AND r.number = g.revision
"""
_people = msgspec.json.Decoder(list[Person])
_boards = msgspec.json.Decoder(list[Board])
_pace = msgspec.json.Decoder(Pace)
_clock = msgspec.json.Decoder(Clock | None)


class Queries:
    def __init__(self, db: aiosqlite.Connection) -> None:
        self.db = db
        self.begin()

    def begin(self) -> None:
        self.wrote = False
        self.erased = False  # old copies must leave the write-ahead log too
        self.rescheduled: dict[str, Clock | None] = {}  # announced once the transaction has committed
        self.outdated: set[int] = set()  # likewise: the messages of boards that need an edit

    async def _read(self, sql: str, *values: object) -> list[Any]:
        return list(await self.db.execute_fetchall(sql, values))

    async def _write(self, sql: str, *values: object) -> list[Any]:
        self.wrote = True
        return await self._read(sql, *values)

    async def _record(self, where: str, *values: object) -> GameRecord | None:
        for row in await self._read(f"{_GAME} WHERE {where} LIMIT 1", *values):
            game_id, channel, state, revision, entry, people, clock, notice, via, private, pace, boards = row
            if state is None:
                raise sqlite3.DatabaseError("a game's present state is missing")
            return GameRecord(
                id=game_id,
                channel_id=channel,
                state=state,
                revision=revision,
                entry=entry,
                people=_people.decode(people),
                clock=_clock.decode(clock),
                notice=notice,
                via=via,
                private=bool(private),
                boards=_boards.decode(boards),
                pace=_pace.decode(pace),
            )
        return None

    # Games and their channels

    async def game_in(self, channel_id: int, parent_id: int | None = None) -> GameRecord | None:
        return await self._record("c.channel_id IN (?1, ?2) ORDER BY c.channel_id = ?1 DESC", channel_id, parent_id)

    async def game(self, game_id: str) -> GameRecord | None:
        return await self._record("g.id = ? AND c.channel_id = g.channel_id", game_id)

    async def count_games(self) -> int:
        return int((await self._read("SELECT count(*) FROM games"))[0][0])

    async def sole_channels(self) -> list[int]:
        """The channels of games that can be reached from no other."""
        return [
            row[0] for row in await self._read("SELECT channel_id FROM channels GROUP BY game_id HAVING count(*) = 1")
        ]

    async def add_game(self, game_id: str, channel_id: int, state: bytes, replacing: str | None = None) -> None:
        await self._write("INSERT INTO games (id, channel_id, revision) VALUES (?, ?, 0)", game_id, channel_id)
        await self.add_revision(game_id, 0, 0, b"", state)
        if replacing:
            await self._write("UPDATE channels SET game_id = ? WHERE game_id = ?", game_id, replacing)
            await self._write("UPDATE boards SET game_id = ? WHERE game_id = ?", game_id, replacing)
            await self.delete_game(replacing)
        await self.link(channel_id, game_id, private=False)

    async def delete_game(self, game_id: str) -> None:
        await self._write("DELETE FROM games WHERE id = ?", game_id)
        self.erased = True
        self.rescheduled[game_id] = None
        await self.outdate_boards(game_id)

    async def link(self, channel_id: int, game_id: str, *, private: bool) -> None:
        await self._write("INSERT OR REPLACE INTO channels VALUES (?, ?, ?, NULL)", channel_id, game_id, private)
        await self.outdate_boards()

    async def unlink(self, channel_id: int) -> None:
        await self._write("DELETE FROM channels WHERE channel_id = ?", channel_id)
        await self.outdate_boards()

    async def channels(self) -> dict[int, int | None]:
        """Every game's channels, each with the time of its deletion, if it has been deleted."""
        return dict(await self._read("SELECT channel_id, deleted_at FROM channels"))

    async def note_deleted(self, channel_id: int, now: int) -> None:
        await self._write("UPDATE channels SET deleted_at = ? WHERE channel_id = ?", now, channel_id)

    async def stranded_games(self) -> dict[str, int]:
        """The games whose channels have all been deleted, each with the time when the last was."""
        sql = "SELECT game_id, max(deleted_at) FROM channels GROUP BY game_id HAVING count(deleted_at) = count(*)"
        return dict(await self._read(sql))

    async def set_notice(self, game_id: str, notice: str) -> None:
        await self._write("UPDATE games SET notice = ? WHERE id = ?", notice, game_id)

    async def propose(self, game_id: str, token: str, state: bytes) -> None:
        await self._write("INSERT OR REPLACE INTO proposals VALUES (?, ?, ?)", game_id, token, state)

    async def proposal(self, game_id: str, token: str) -> bytes | None:
        rows = await self._read("SELECT state FROM proposals WHERE game_id = ? AND token = ?", game_id, token)
        return rows[0][0] if rows else None

    # Drafts

    async def add_draft(self, game_id: str, token: str, body: bytes) -> None:
        await self._write("INSERT INTO drafts VALUES (NULL, ?, ?, ?)", game_id, token, body)
        too_old = "SELECT id FROM drafts WHERE game_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2"
        await self._write(f"DELETE FROM drafts WHERE game_id = ?1 AND id <= ({too_old})", game_id, limits.DRAFTS)

    async def draft(self, game_id: str, token: str) -> bytes | None:
        rows = await self._read("SELECT body FROM drafts WHERE game_id = ? AND token = ?", game_id, token)
        return rows[0][0] if rows else None

    async def drop_draft(self, game_id: str, token: str) -> None:
        await self._write("DELETE FROM drafts WHERE game_id = ? AND token = ?", game_id, token)

    # States

    async def add_revision(self, game_id: str, number: int, entry: int, summary: bytes, state: bytes) -> None:
        await self._write("INSERT INTO revisions VALUES (?, ?, ?, ?, ?)", game_id, number, entry, summary, state)

    async def revision(self, game_id: str, number: int) -> tuple[int, bytes] | None:
        """The history entry and summary of the action that made a state."""
        rows = await self._read(
            "SELECT entry, summary FROM revisions WHERE game_id = ? AND number = ?", game_id, number
        )
        return tuple(rows[0]) if rows else None

    async def move_to(self, game_id: str, number: int) -> None:
        await self._write("UPDATE games SET revision = ? WHERE id = ?", number, game_id)

    # People

    async def change_people(self, game_id: str, old: list[Person], new: list[Person], revision: int = 0) -> None:
        """As part of this revision; or with 0, for good."""
        row = "game_id = ?1 AND role = ?2 AND discord_id = ?3 AND character_id = ?4"
        for person in (person for person in old if person not in new):
            if revision:
                await self._write(
                    f"UPDATE people SET until = ?5 WHERE {row} AND until IS NULL", game_id, *person, revision
                )
            else:
                await self._write(f"DELETE FROM people WHERE {row}", game_id, *person)
        for person in (person for person in new if person not in old):
            await self._write("INSERT INTO people VALUES (?, ?, ?, ?, ?, NULL)", game_id, *person, revision)

    async def games_of(self, user_id: int) -> list[str]:
        return [row[0] for row in await self._read("SELECT DISTINCT game_id FROM people WHERE discord_id = ?", user_id)]

    async def forget(self, user_id: int) -> None:
        await self._write("DELETE FROM people WHERE discord_id = ?", user_id)
        await self._write("UPDATE posts SET body = replace(body, ?1, 'someone') WHERE instr(body, ?1)", f"<@{user_id}>")
        await self.outdate_boards()
        self.erased = True

    # Clocks and posts

    async def set_clock(self, game_id: str, clock: Clock | None) -> None:
        self.rescheduled[game_id] = clock
        if clock:
            await self._write("INSERT OR REPLACE INTO clocks VALUES (?, ?, ?, ?, ?)", game_id, *clock)
        else:
            await self._write("DELETE FROM clocks WHERE game_id = ?", game_id)

    async def set_pace(self, game_id: str, pace: Pace) -> None:
        await self._write("UPDATE games SET pace = ? WHERE id = ?", msgspec.json.encode(pace).decode(), game_id)

    async def clocks(self) -> dict[str, Clock]:
        return {row[0]: Clock(*row[1:]) for row in await self._read("SELECT * FROM clocks")}

    async def add_post(self, game_id: str, entry: int, channel_id: int, nonce: str, body: str) -> None:
        await self._write("INSERT INTO posts VALUES (NULL, ?, ?, ?, ?, ?)", game_id, entry, channel_id, nonce, body)

    async def next_post(self, game_id: str) -> Post | None:
        sql = "SELECT id, channel_id, nonce, body FROM posts WHERE game_id = ? ORDER BY id LIMIT 1"
        return next((Post(*row) for row in await self._read(sql, game_id)), None)

    async def games_with_posts(self) -> list[str]:
        return [row[0] for row in await self._read("SELECT DISTINCT game_id FROM posts")]

    async def drop_post(self, post_id: int) -> None:
        await self._write("DELETE FROM posts WHERE id = ?", post_id)

    async def drop_posts_of(self, game_id: str, entry: int) -> None:
        await self._write("DELETE FROM posts WHERE game_id = ? AND entry = ?", game_id, entry)

    async def drop_posts_to(self, game_id: str, channel_id: int) -> None:
        await self._write("DELETE FROM posts WHERE game_id = ? AND channel_id = ?", game_id, channel_id)

    # Boards

    async def add_board(self, board: Board) -> None:
        if board.game_id:
            await self.retire_board(board.channel_id)
        await self._write("INSERT INTO boards VALUES (?, ?, ?, ?, ?, 1)", *board)
        self.outdated.add(board.message_id)

    async def board(self, message_id: int) -> Board | None:
        sql = "SELECT message_id, game_id, channel_id, parent_id, private FROM boards WHERE message_id = ?"
        return next((Board(*row) for row in await self._read(sql, message_id)), None)

    async def retire_board(self, channel_id: int) -> None:
        sql = "UPDATE boards SET game_id = '', stale = 1 WHERE channel_id = ? RETURNING message_id"
        self.outdated.update(row[0] for row in await self._write(sql, channel_id))

    async def drop_board(self, message_id: int) -> None:
        await self._write("DELETE FROM boards WHERE message_id = ?", message_id)

    async def outdate_boards(self, game_id: str | None = None) -> None:
        """One game's, or all on the server."""
        sql = "UPDATE boards SET stale = 1 WHERE game_id = coalesce(?, game_id) RETURNING message_id"
        self.outdated.update(row[0] for row in await self._write(sql, game_id))

    async def recall_stale_boards(self) -> None:
        self.outdated.update(row[0] for row in await self._read("SELECT message_id FROM boards WHERE stale"))

    async def settle_board(self, message_id: int) -> None:
        await self._write("UPDATE boards SET stale = 0 WHERE message_id = ?", message_id)

    # Attacks

    async def add_attack(self, game_id: str, token: str, body: bytes) -> None:
        await self._write("INSERT INTO attacks VALUES (NULL, ?, ?, ?)", game_id, token, body)
        too_old = "SELECT id FROM attacks WHERE game_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2"
        await self._write(f"DELETE FROM attacks WHERE game_id = ?1 AND id <= ({too_old})", game_id, limits.ATTACKS)

    async def attack(self, game_id: str, token: str) -> bytes | None:
        rows = await self._read(
            "SELECT body FROM attacks WHERE game_id = ? AND token = ? ORDER BY id DESC", game_id, token
        )
        return rows[0][0] if rows else None

    # History

    async def add_history(self, game_id: str, lines: list[HistoryLine]) -> None:
        # Not `executemany`, whose cursor keeps the file open past its closing, until it is collected.
        columns = ", ".join(f"value ->> {index}" for index in range(len(HistoryLine._fields)))
        rows = msgspec.json.encode(lines).decode()
        await self._write(f"INSERT INTO history SELECT ?, {columns} FROM json_each(?)", game_id, rows)

    async def _lines(
        self, game_id: str, audience: Audience, barred: list[str], start: int, most: int, which: str, *values: object
    ) -> list[HistoryLine]:
        """`which` ends with the order. Leaves out lines whose `about` holds any of the `barred` tags."""
        rows = await self._read(
            f"""
            SELECT entry, line, round, audience, about, token, text, date FROM history
            WHERE game_id = ?1 AND audience & ?2
                AND NOT EXISTS (SELECT 1 FROM json_each(?3) WHERE instr(about, value))
                AND {which} LIMIT ?5 OFFSET ?4
            """,
            *(game_id, int(audience), msgspec.json.encode(barred).decode(), start, most, *values),
        )
        return [HistoryLine(*row) for row in rows]

    async def history(
        self, game_id: str, audience: Audience, barred: list[str], about: str, newest: int, start: int, most: int
    ) -> list[HistoryLine]:
        """What was news, from the last line of the entry `newest` back."""
        which = (
            f"entry <= ?6 AND instr(about, ?7) AND NOT audience & {Audience.STEADY:d} ORDER BY entry DESC, line DESC"
        )
        return await self._lines(game_id, audience, barred, start, most, which, newest, about)

    async def entry_lines(
        self, game_id: str, audience: Audience, barred: list[str], entry: int, start: int, most: int
    ) -> list[HistoryLine]:
        return await self._lines(game_id, audience, barred, start, most, "entry = ?6 ORDER BY line", entry)

    async def mark_undone(self, game_id: str, entry: int, undone: bool) -> None:
        sql = f"UPDATE history SET audience = audience & ~{Audience.UNDONE:d} | ? WHERE game_id = ? AND entry = ?"
        await self._write(sql, int(Audience.UNDONE) if undone else 0, game_id, entry)

    async def entry_of(self, game_id: str, token: str) -> int:
        """0 if there is none."""
        sql = "SELECT entry FROM history INDEXED BY history_by_token WHERE token = ? AND game_id = ? LIMIT 1"
        return next((row[0] for row in await self._read(sql, token, game_id)), 0)

    async def token_of(self, game_id: str, entry: int) -> str:
        sql = "SELECT token FROM history WHERE game_id = ? AND entry = ? AND line = 0"
        return next((row[0] for row in await self._read(sql, game_id, entry)), "")

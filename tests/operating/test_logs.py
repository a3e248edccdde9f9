import logging

from bot.operating.logs import Discreet

TYPED = "Xyzzy"


def line(name, message, *args, error=None):
    exc_info = (type(error), error, error.__traceback__) if error else None
    return Discreet("the.token").format(logging.LogRecord(name, logging.ERROR, "", 0, message, args, exc_info))


def test_a_traceback_keeps_its_frames_and_types_and_loses_every_message():
    def fail():
        try:
            {}[TYPED]
        except KeyError as cause:
            cause.add_note(TYPED)
            raise ExceptionGroup(TYPED, [ValueError(TYPED)]) from cause

    try:
        fail()
    except ExceptionGroup as error:
        logged = line("bot", "failed", error=error)
    assert all(word in logged for word in ("in fail", "KeyError", "ValueError", "ExceptionGroup"))
    assert TYPED not in logged


def test_objects_are_told_by_type_and_the_token_is_hidden():
    logged = line("discord", "%d %s %s %r", 7, "the.token", OSError(28, TYPED), [TYPED])
    assert logged.endswith("7 [token] OSError [28] 'list'")


def test_asyncio_keeps_its_reprs_to_itself():
    for message in (f"Never retrieved\nfuture: <Task exception={TYPED}>", f"Exception in callback f('{TYPED}')"):
        assert TYPED not in line("asyncio", message)

"""Past a limit a client is refused, and other tables play on."""

import asyncio
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.hub.clients import Client, play, seated
from tests.hub.running import RunningHub
from tests.waiting import PATIENCE, wait_for
from tools.hub.link import PING_AFTER, Link


def stored(hub, table):
    with closing(sqlite3.connect(hub.data / "hub.sqlite")) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_tables_are_limited_for_each_address_and_a_forwarded_one_is_not_believed(tmp_path):
    with RunningHub(tmp_path / "data", "--max-tables-per-address", 1, "--max-actions", 2) as hub:
        white, black = seated(hub)
        refusal = Client(hub, X_Forwarded_For="192.0.2.1").open()
        assert refusal["final"] and "your address has reached the limit" in refusal["reason"]
        play(white, black, "e2e3 e7e6")
        white.send("action", n=2, action="e3e4")
        assert "at most 2 actions" in white.hear()["reason"]
        play(white, black, "resign:white", 2)
        assert Client(hub).open()["type"] == "table"


def test_behind_a_proxy_each_forwarded_address_has_its_own_allowance(tmp_path):
    flags = "--max-tables-per-address", 1, "--max-tables", 2, "--max-connections-per-address", 2
    with RunningHub(tmp_path / "data", *flags, "--behind-proxy", "--url", "https://hub.example/a") as hub:
        first = Client(hub, X_Forwarded_For="2001:db8::1")
        assert first.open()["url"] == "https://hub.example/a/"
        assert "your address" in Client(hub, X_Forwarded_For="192.0.2.9, 2001:db8::2").open()["reason"]
        held = [Client(hub, X_Forwarded_For="192.0.2.1") for _ in range(2)]
        assert [client.sit(first.table)["type"] for client in held[:1]] == ["table"]
        assert held[1].open()["type"] == "table"
        assert "too many connections" in Client(hub, X_Forwarded_For="192.0.2.1").hear()["reason"]
        assert "its limit" in Client(hub, X_Forwarded_For="192.0.2.2").open()["reason"]


def test_a_flood_is_refused_and_slowed_while_another_table_plays_on(hub):
    (flooder, _), (white, black) = seated(hub), seated(hub)
    for _ in range(5000):
        flooder.send("ping")
    play(white, black, "e2e3 e7e6")
    refusal = flooder.until("refusal")
    assert "in a second" in refusal["reason"] and not refusal["final"]
    flooder.cut()


@pytest.mark.exhaustive
def test_connections_that_say_nothing_or_answer_no_ping_are_dropped(tmp_path):
    with RunningHub(tmp_path / "data", "--greeting-time", "2s", "--silence-time", "2s") as hub:
        white, black = seated(hub)
        silent = Client(hub)
        black.socket.protocol.send_frame = lambda frame: None  # as a phone asleep: not even a pong
        with socket.create_connection(("127.0.0.1", hub.port), PATIENCE) as bare:
            assert "no table was asked for within 2 s" in silent.hear()["reason"]
            assert bare.recv(1) == b""
        assert white.hear() == {"type": "other", "name": "Bo", "present": False}
        assert white.socket.recv(PATIENCE) == '{"type":"ping"}'


@pytest.mark.exhaustive
def test_unjoined_and_ended_tables_expire_and_a_clock_runs_out_with_nobody_there(tmp_path):
    with RunningHub(tmp_path / "data", "--keep-unjoined", "2s", "--keep-ended", "1s") as hub:
        going, timed = seated(hub), seated(hub, clock={"seconds": 1, "increment": 0})
        play(*timed, "e2e3 e7e6")
        for client in timed:
            client.cut()
        waiting = Client(hub)
        waiting.open()
        assert "expired" in waiting.hear()["reason"]
        wait_for("two tables to be removed", lambda: stored(hub, "tables") == 1)
        assert stored(hub, "steps") == 0 and "expired" in timed[0].rejoin()["reason"]
        play(*going, "e2e3")


def test_a_client_that_never_reads_is_cut_and_a_quiet_one_is_pinged():
    async def fill():
        cuts, sent = [], []
        link = Link("127.0.0.1", 3, lambda: cuts.append(True))

        async def stuck(frame):
            sent.append(frame)
            await asyncio.Event().wait()

        delivery = asyncio.create_task(link.deliver(stuck))
        link.tick(PING_AFTER)
        await asyncio.sleep(0)
        for count in range(4):
            assert not cuts
            link.send({"type": "view", "n": count})
        delivery.cancel()
        return cuts, sent

    assert asyncio.run(fill()) == ([True], [b'{"type":"ping"}'])


def test_connections_are_limited_in_all_and_a_place_that_is_left_is_free_again(tmp_path):
    with RunningHub(tmp_path / "data", "--max-connections", 2) as hub:
        white, black = seated(hub)
        assert "it has too many connections" in Client(hub).hear()["reason"]
        play(white, black, "e2e3 e7e6")
        black.cut()
        wait_for("a free place", lambda: black.rejoin()["type"] == "table", pause=0.1)


@pytest.mark.exhaustive
def test_a_game_that_nobody_moves_in_expires(tmp_path):
    with RunningHub(tmp_path / "data", "--keep-idle", "3s") as hub:
        white, black = seated(hub)
        play(white, black, "e2e3")
        assert "expired" in white.hear()["reason"]
        wait_for("the table to be removed", lambda: stored(hub, "tables") + stored(hub, "steps") == 0)

import random
import shutil
import subprocess
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from engine.dungeon.descriptor import EMPTY_1, EMPTY_2, POPULATED
from engine.dungeon.view import views_of
from formats.errors import ReplayError
from formats.files.reading import load_verified
from formats.wire import codes, protocol
from formats.wire.chessnet import hosting_of
from formats.wire.codes import LOOPBACK
from remake.play.net import hosted_match, listener, sockets, undelivered
from remake.play.net.guest import Guest
from remake.play.net.host import Host
from remake.play.net.peer import Identity
from remake.play.net.proofs import Secret
from remake.play.net.sockets import Sockets
from tests.homes import Home
from tests.play.network import CODE, Caller, Proxy, messages_in, port_of, pump
from tests.samples import COMMAND, ROOT, dungeon, long_dungeon_game, write
from tests.waiting import PATIENCE


@pytest.fixture
def own(monkeypatch):
    """Closes what it is given when the test ends."""
    monkeypatch.setattr(sockets, "RETRY", 0)
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def host(own, tmp_path):
    host = own(Host(Home(tmp_path / "host"), Identity("Hal"), Sockets().listen(LOOPBACK, 0), CODE))
    host.begin("populated", 0)
    return host


@pytest.fixture
def join(own, tmp_path):
    return lambda port, code=CODE: own(
        Guest(Home(tmp_path / "guest"), Identity("Gus"), Sockets().dial(LOOPBACK, port), code)
    )


@pytest.fixture
def guest(host, join):
    guest = join(port_of(host), "plum jam")
    pump(host, guest, until=lambda: guest.match)
    return guest


@pytest.fixture
def call(own, host):
    def call():
        caller = Caller(host)
        own(caller.socket)
        return caller

    return call


def play(host, guest, actions, *others):
    """Each player makes its actions once, whatever happens to the link."""
    for action in actions:
        n = len(host.match.views)
        mover = host if host.match.may_act() else guest
        pump(host, guest, *others, until=lambda: mover.match and len(mover.match.views) == n)  # noqa: B023
        mover.match.act(action)
        pump(host, guest, *others, until=lambda: len(host.match.views) > n)  # noqa: B023


def finish(host, guest, *others):
    host.match.act(f"resign:{('white', 'black')[host.match.side]}")
    pump(host, guest, *others, until=lambda: guest.failure or host.settled())


def test_two_processes_play_a_game_and_a_rematch(tmp_path):
    flags = ["--code", CODE, "--games", "2", "--wait", "60"]
    hosting = [*COMMAND, "host", "--port", "0", "--bot", "greedy", "-o", tmp_path / "h.replay.json", *flags]
    with subprocess.Popen(hosting, stdout=subprocess.PIPE, text=True) as host:
        address = host.stdout.readline().split()[-1]
        assert address.startswith("127.0.0.1:")
        subprocess.run(
            [*COMMAND, "join", address, "--bot", "easy", "-o", tmp_path / "g.replay.json", *flags], check=True
        )
        assert host.wait(PATIENCE) == 0
    for name, white in (("", "greedy/2"), ("-2", "easy/2")):
        hosts, guests = (tmp_path / f"{end}{name}.replay.json" for end in "hg")
        assert hosts.read_bytes() == guests.read_bytes()
        assert (load_verified(hosts).players[0].bot, load_verified(hosts).extra) == (white, None)
    checked = subprocess.run(
        [*COMMAND, "verify", "--bots", "--require", "finished", *tmp_path.glob("h*.json")],
        capture_output=True,
    )
    assert (checked.returncode, checked.stdout.count(b"confirmed")) == (0, 4)


def test_the_wire_carries_only_the_guests_views_and_never_the_code(host, join, own):
    proxy, actions = own(Proxy(port_of(host), random.Random(1))), long_dungeon_game(60).actions
    guest = join(proxy.port)
    play(host, guest, actions, proxy)
    finish(host, guest, proxy)
    received = [message for message in messages_in(bytes(proxy.to_guest)) if message["type"] != "ping"]
    hello, welcome, start, *views, end, final = received
    assert views == [
        protocol.view_message(view) for view in views_of(POPULATED, [*actions, "resign:white"], 1)
    ]
    assert set(hello) | set(welcome) == {"type", "protocol", "challenge", "proof", "name"}
    assert set(start) == {"type", "protocol", "rules", "setup", "side", "seed", "game", "n", "draws", "over"}
    assert (end["outcome"], final["replay"]["actions"][:-1]) == ("black", actions)
    assert b"PLUM" not in (proxy.to_guest + proxy.to_host).upper()


def test_no_action_is_lost_or_doubled_through_fifty_cuts(host, join, own):
    proxy, actions = own(Proxy(port_of(host), random.Random(2), cuts=50)), long_dungeon_game(200).actions
    guest = join(proxy.port)
    play(host, guest, actions, proxy)
    finish(host, guest, proxy)
    assert (proxy.cuts_left, guest.failure) == (0, "")
    assert guest.match.replay() == host.match.replay()
    assert guest.match.replay().actions == [*actions, "resign:white"]


def test_a_killed_host_resumes_from_its_save(tmp_path, join, monkeypatch):
    def start(port):
        command = [*COMMAND, "host", "--port", str(port), "--code", CODE, "--bot", "easy"]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        return process, int(process.stdout.readline().rpartition(":")[2])

    def take_turns(count):
        for _ in range(count):
            pump(guest, until=lambda: guest.match and guest.match.may_act())
            guest.match.act(guest.match.views[-1].legal[-1])

    monkeypatch.setattr(sockets, "RETRY", 0.1)
    process, port = start(0)
    guest = join(port)
    with process:
        try:
            take_turns(3)
        finally:
            process.kill()
    pump(guest, until=lambda: "dropped" in guest.trouble)
    with start(port)[0] as process:
        try:
            take_turns(3)
            pump(guest, until=guest.match.may_act)
            guest.match.act("resign:black")
            pump(guest, until=guest.settled)
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
    assert sum(view.action is not None for view in guest.match.views) == 7
    assert list(Home().autosaves()) == []


def test_a_guest_that_left_rejoins_with_nothing_but_the_code(host, guest, join):
    play(host, guest, ["e2e3", "e7e6", "d2d3"])
    guest.close()
    pump(host, until=lambda: "has left" in host.trouble)
    assert hosting_of(next(host._home.autosaves()).replay).code == CODE
    again = join(port_of(host))
    play(host, again, ["d7d6"])
    finish(host, again)
    assert again.match.replay().actions == ["e2e3", "e7e6", "d2d3", "d7d6", "resign:white"]


def test_the_guest_resigns_out_of_turn_and_a_rematch_swaps_colours(host, guest):
    guest.match.act("resign:black")
    pump(host, guest, until=host.settled)
    first = guest.match
    guest.want_rematch()
    pump(host, guest, until=lambda: host.rematch_offered)
    assert guest.match is first
    host.want_rematch()
    pump(host, guest, until=lambda: guest.match is not first)
    assert (first.replay().result.outcome, guest.match.side, host.match.side) == ("white", 0, 1)


def test_a_guest_that_missed_the_end_collects_the_replay_and_the_host_is_told_to_wait(host, guest, join):
    guest.close()
    pump(host, until=lambda: host.trouble)
    host.match.act("resign:white")
    assert "lacks the replay" in host.status()
    again = join(port_of(host))
    pump(host, again, until=host.settled)
    assert again.match.replay() == host.match.replay()


def test_a_resumed_host_stays_on_loopback_and_says_so(brainware):
    save = load_verified(ROOT / "replays" / "corpus-1" / "hosted.save.json")
    save.extra["chessnet"] |= {"address": codes.EVERY_ADDRESS, "port": 0}
    write(Home().saves / "auto-a.save.json", save)
    ran = brainware("host", "--resume", "--bot", "easy", "--wait", "1")
    assert ("Address: 127.0.0.1:" in ran.out, "give --lan or --address" in ran.err) == (True, True)


def test_a_silent_link_counts_as_dropped(host, guest, monkeypatch):
    monkeypatch.setattr(sockets, "SILENCE", 0.05)
    assert pump(host, until=lambda: "dropped" in host.trouble)


INTRUSIONS = {
    "the join code is wrong": lambda caller: caller.join("GUESS"),
    "not a ChessNet message": lambda caller: caller.send(b"GET / HTTP/1.1\r\n\r\n"),
    "no join message came": lambda caller: None,
    "longer than the limit": lambda caller: caller.send(b"x" * 20_000),
    "too many messages": lambda caller: caller.send(b'{"type": "chat"}\n' * 500),
    "join with the code before you play": lambda caller: caller.send(protocol.action_message(1, "e7e6")),
    "speaks protocol 2": lambda caller: caller.join(protocol=2),
    "name: longer than the limit": lambda caller: caller.join(name="x" * 201),
}


@pytest.mark.parametrize("reason", INTRUSIONS)
def test_an_intruder_is_refused_and_the_game_goes_on(host, guest, call, monkeypatch, reason):
    if reason.startswith("no join"):
        monkeypatch.setattr(listener, "GREETING_TIME", 0.05)
    play(host, guest, ["e2e3"])
    caller = call()
    INTRUSIONS[reason](caller)
    assert reason in caller.wait_for("refusal")["reason"]
    pump(host, caller, until=lambda: caller.closed)
    assert [message["type"] for message in messages_in(caller.data)] == ["hello", "refusal"]
    assert host.trouble == ""
    play(host, guest, ["e7e6"])


def test_a_crowd_of_silent_callers_does_not_keep_the_guest_out(host, call, join):
    crowd = []
    for _ in range(40):
        crowd.append(call())
        host.poll()
    guest = join(port_of(host))
    pump(host, guest, until=lambda: guest.match)
    assert "too many connections" in crowd[0].wait_for("refusal")["reason"]


def test_wrong_guesses_are_slowed_however_many_connections_make_them(host, call, monkeypatch):
    monkeypatch.setattr(listener, "FIRST_DELAY", 0.1)
    started = time.monotonic()
    callers = [call().join(f"guess {number}") for number in range(4)]
    for caller in callers:
        caller.wait_for("refusal")
    assert time.monotonic() - started >= 0.1 + 0.2 + 0.4


def test_an_overheard_proof_is_useless(host, call):
    proof = Secret(CODE).proof("guest", call().wait_for("hello")["challenge"], "ab")
    assert "wrong" in call().join(proof=proof).wait_for("refusal")["reason"]


def test_the_seated_guest_is_refused_out_of_turn_and_plays_on(host, call):
    caller = call().join()
    caller.wait_for("view")
    for action, reason in (
        ("e7e6", "it is white's move"),
        ("e2e3", "it is white's move"),
        ("resign:white", "your own side"),
    ):
        caller.data = b""
        caller.send(protocol.action_message(0, action))
        assert reason in caller.wait_for("refusal")["reason"]
    host.match.act("e2e3")
    for n, action in ((1, "e7e6"), (1, "e7e6"), (1, "d7d6")):
        caller.send(protocol.action_message(n, action))
    pump(host, caller, until=lambda: len(caller.heard("refusal")) == 2)
    assert host.match.record().actions == ["e2e3", "e7e6"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b'{"type": "chat"}\n' * 500, "too many"), (b"x" * 20_000, "longer")],
    ids=["flood", "line"],
)
def test_a_seated_guest_that_misbehaves_loses_the_link_but_not_the_game(host, call, join, data, reason):
    caller = call().join()
    caller.wait_for("view")
    caller.send(data)
    assert reason in caller.wait_for("refusal")["reason"]
    play(host, join(port_of(host)), ["e2e3", "e7e6"])


def test_a_guest_with_the_wrong_code_is_told(host, join):
    guest = join(port_of(host), "WRONG")
    assert "the join code is wrong" in pump(host, guest, until=lambda: guest.failure)


def test_a_host_that_does_not_know_the_code_is_caught(host, join, monkeypatch):
    monkeypatch.setattr(host._listener._secret, "accepts", lambda *_: True)
    guest = join(port_of(host), "ANOTHER")
    assert "does not know the join code" in pump(host, guest, until=lambda: guest.failure)


def hides_a_weapon(host, guest):
    show = host.match.guest.show
    host.match.guest.show = lambda view: show(replace(view, sight=view.sight.replace("/8/", "/????????/")))
    play(host, guest, ["a2a3"])
    finish(host, guest)


def changes_the_guests_action(host, guest):
    host._play = lambda answer: None
    play(host, guest, ["a2a3"])
    pump(host, guest, until=guest.match.may_act)
    guest.match.act("e7e6")
    host.match.table.act(1, "d7d6")
    pump(host, guest, until=lambda: len(guest.match.views) == 3)
    finish(host, guest)


def resigns_for_the_guest(host, guest):
    host.match.table.act(1, "resign:black")


def sends_another_games_replay(host, guest):
    host.match.guest.end(dungeon("e2e3 resign:black"))


@pytest.mark.parametrize(
    "lie", [hides_a_weapon, changes_the_guests_action, resigns_for_the_guest, sends_another_games_replay]
)
def test_a_lying_host_is_caught(host, guest, tmp_path, lie):
    lie(host, guest)
    assert "The host lied" in pump(host, guest, until=lambda: guest.failure)
    assert not (tmp_path / "guest" / "replays").exists()


@pytest.mark.parametrize(
    ("text", "address"),
    [("pc", ("pc", 1991)), ("pc:5", ("pc", 5)), ("::1", ("::1", 1991)), ("[::1]:5", ("::1", 5))],
)
def test_addresses(text, address):
    assert codes.parse_address(text) == address


def test_bad_addresses_and_a_busy_port(brainware, host):
    assert brainware("join", "pc:99999", "--code", CODE).status == brainware("join", "pc").status == 2
    ran = brainware("host", "--port", port_of(host), "--bot", "easy")
    assert (ran.status, "cannot listen" in ran.err) == (1, True)


def test_the_host_plays_the_newest_rules_that_both_know(host, call, join):
    host.begin("empty", 0)
    assert call().join().wait_for("start")["rules"] == 1
    guest = join(port_of(host))
    assert pump(host, guest, until=lambda: guest.match).variant == host.match.variant == EMPTY_1
    finish(host, guest)
    for peer in (host, guest):
        peer.want_rematch()
    pump(host, guest, until=lambda: not guest.match.replay())
    assert guest.match.variant == EMPTY_2


@pytest.mark.parametrize("settled_by", ["an action", "a join"])
def test_a_guest_too_old_for_the_game_is_told_to_upgrade(host, call, join, settled_by):
    host.begin("empty", 0)
    if settled_by == "an action":
        host.match.act("S@f1")
    else:
        call().join(rules=2).wait_for("start")
    assert "upgrade" in call().join().wait_for("refusal")["reason"]
    assert host.match.variant == EMPTY_2


def test_a_drop_destroys_over_the_network(host, join):
    host.begin("empty", 0)
    guest = join(port_of(host))
    play(host, guest, ["S@f1", "C@f8", "f1f8", "C@f8"])
    finish(host, guest)
    assert (guest.match.replay().rules, guest.match.replay().result.score.black) == (2, 5)


def test_the_host_says_that_the_game_is_saved_only_if_it_is(host, guest, tmp_path):
    shutil.rmtree(tmp_path / "host")
    write(tmp_path / "host", b"a file where the folder should be")
    play(host, guest, ["e2e3"])
    guest.close()
    pump(host, until=lambda: host.trouble)
    assert host.status() == "Your guest has left. The game could not be saved."
    (tmp_path / "host").unlink()
    host.close()
    assert next(Home(tmp_path / "host").autosaves()).replay.actions == ["e2e3"]


def end_without(host, guest):
    play(host, guest, ["e2e3", "e7e6"])
    guest.close()
    pump(host, until=lambda: host.trouble)
    host.match.act("resign:white")
    host.close()
    return host.match.replay()


def test_a_restarted_host_hands_over_the_replay_once_and_plays_a_rematch(host, guest, join, own, tmp_path):
    replay, home = end_without(host, guest), Home(tmp_path / "host")
    (ended,) = undelivered.games(home)
    again = own(Host(home, Identity("Another name"), Sockets().listen(LOOPBACK, 0), ended.hosting.code))
    again.redeliver(ended)
    back = join(port_of(again))
    pump(again, back, until=again.settled)
    assert back.match.replay() == replay
    files = list(tmp_path.glob("*/replays/*.json"))
    assert [CODE in path.read_text() for path in files] == [False, False]
    assert (list(undelivered.games(home)), list(home.autosaves())) == ([], [])
    again.want_rematch()
    back.want_rematch()
    pump(again, back, until=lambda: back.match.side == 0)


def test_resume_takes_the_ended_game_before_an_older_save_and_join_takes_its_invitation(
    own, join, brainware, tmp_path
):
    older = own(Host(Home(), Identity("Hal"), Sockets().listen(LOOPBACK, 0), "OLDER"))
    older.begin("empty", 0)
    older.match.autosave()
    host = own(Host(Home(), Identity("Hal"), Sockets().listen(LOOPBACK, 0), CODE))
    host.begin("populated", 0)
    replay = end_without(host, join(port_of(host)))
    command = [*COMMAND, "host", "--resume", "--port", "0", "--bot", "easy"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            words = next(line for line in process.stderr if "chessnet://" in line).split()
            ran = brainware("join", "Come!", *words, "Bye.", "--bot", "easy", "-o", tmp_path / "got.json")
            assert (ran.status, process.wait(PATIENCE)) == (0, 0)
        finally:
            process.kill()
    assert load_verified(tmp_path / "got.json") == replay


def test_a_damaged_note_of_an_ended_game_is_set_aside(host, guest, tmp_path):
    end_without(host, guest)
    (path,) = (tmp_path / "host" / "chessnet").iterdir()
    path.write_text(path.read_text().replace("e7e6", "e7e1"))
    home = Home(tmp_path / "host")
    assert (list(undelivered.games(home)), "is damaged" in home.notices[0]) == ([], True)


def test_a_replay_too_large_to_send_is_explained_at_both_ends(host, guest, monkeypatch):
    def refuse(replay):
        raise ReplayError("it is over the limit")

    monkeypatch.setattr(hosted_match, "to_bytes", refuse)
    finish(host, guest)
    assert ["cannot be sent: it is over the limit" in end.status() for end in (host, guest)] == [True, True]

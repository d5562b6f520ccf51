import pytest

from formats.wire.invitations import Invitation, invitation_in

OURS = Invitation("192.168.1.20:1991", "K7PM-2XQ9-HD4W")


@pytest.mark.parametrize("address", ["pc.local:5", "10.0.0.2:1991", "[fe80::1%eth0]:65535"])
@pytest.mark.parametrize("code", ["K7PM-2XQ9-HD4W", "plum jam", "a@b/c:%41!", "слива"])
@pytest.mark.parametrize("words", ["{}", "Hi!\n> ({}). At 20:30, me@pc:7", "_{0}_ or <{0}>"])
def test_an_invitation_is_found_among_words(address, code, words):
    invitation = Invitation(address, code)
    assert invitation_in(words.format(invitation.message())) == invitation


def test_the_hosts_printed_lines_are_an_invitation():
    assert invitation_in(f"Address: {OURS.address} Join code: {OURS.code}, see you") == OURS
    assert invitation_in("Address: pc:5\r\nJoin code: plum jam\r\nBye") == ("pc:5", "plum jam")
    assert invitation_in("pc:1991") is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("chessnet://K7PM-2XQ9", "cut off"),
        ("chessnet://CODE@pc", "cut off"),
        ("chessnet://CODE@pc:19x1", "cut off"),
        ("chessnet://CODE@pc:199100", "a port is"),
        ("chessnet://%00@pc:1991", "a join code has"),
        ("chessnet://A@pc:1 chessnet://B@pc:1", "more than one"),
    ],
)
def test_a_damaged_invitation_is_explained(text, reason):
    with pytest.raises(ValueError, match=reason):
        invitation_in(text)

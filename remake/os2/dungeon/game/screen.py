"""Dungeon Chess: the window, and what its menus do."""

from collections.abc import Callable
from functools import partial

from engine.dungeon.descriptor import DUNGEON
from engine.game import UNFINISHED
from formats.files import share as codes
from formats.files.replay import Replay
from formats.judging.challenge import Challenge
from formats.text import counted, printable
from formats.wire.chessnet import hosting_of
from remake.os2.dungeon import surroundings
from remake.os2.dungeon.board.grid import GRID
from remake.os2.dungeon.board.panels import NEWS, DungeonWindow
from remake.os2.dungeon.game import chessnet, ending, menus
from remake.os2.dungeon.game.controls import Controls
from remake.os2.dungeon.game.play_area import PlayArea
from remake.os2.dungeon.game.tutorial_offer import offer_once
from remake.os2.dungeon.help import manual
from remake.os2.dungeon.tutorial.screen import TutorialScreen
from remake.os2.pm import dialogs
from remake.os2.pm.dialogs import Dialog
from remake.os2.screen import TITLE, DesktopScreen
from remake.play.computer_match import new_match, resumed_match
from remake.play.home import Loaded
from remake.play.match import Match
from remake.shared import entrant, naming
from remake.shared.sharing import Sharing
from remake.shell import speaker
from remake.shell.events import Callback, Choices, Key, Mouse
from remake.shell.geometry import Rect
from remake.shell.screen import GameScreen, Shell

_LATER = "That holds from your next new game."


class DungeonScreen(DesktopScreen, GameScreen):
    """The game's window, its help, and the boxes that begin and end a game."""

    def __init__(self, shell: Shell, on_net_replay: Callable[[Replay], None] = lambda replay: None) -> None:
        super().__init__()
        self._shell, self._home, self._on_net_replay = shell, shell.home, on_net_replay
        self.controls = Controls(shell)
        self.play_area = PlayArea(self.controls, shell.home)
        self.help = manual.help_window(self.desktop, shell)
        surroundings.furnish(self, shell, lambda: self.help)
        self.window = DungeonWindow(TITLE, menus.menu_bar(self, shell), self.play_area)
        self.window.focus = self.play_area
        self.window.fold = lambda: NEWS.y - 2 if shell.home.settings.aids else None
        self.desktop.show(self.window)
        self._concluded: Match | None = None
        self._ending: Dialog | None = None
        self._failure_told = False

    def new_game(self, setup: str | None = None) -> None:
        if setup:
            self._home.remember(dungeon_setup=setup)
        controls = self.controls
        left_unfinished = (
            not controls.net and controls.in_play() and controls.has_acted() and not controls.unsaved()
        )
        platform = self._shell.platform
        controls.switch_to(new_match(self._home, platform.start_computer, platform.program))
        if left_unfinished:
            self.controls.say("The game that you left is saved. General, Open has it.")
        offer_once(self.desktop, self._home, self.start_tutorial)

    def start_tutorial(self) -> None:
        self._shell.open(TutorialScreen(self._shell))

    def ask_new_game(self) -> None:
        if self._warn_if_unsaved(self.new_game):
            return
        if self.controls.net and self.controls.in_play():
            text = "Leave this ChessNet game? While the host keeps it, it can go on with the same join code."
            self.desktop.show(dialogs.warning(TITLE, text, ("~Leave", self.new_game), cancel="~Play on"))
        elif self.controls.match and (challenge := self.controls.match.challenge):
            again = partial(self._try_again, challenge)
            choices: Choices = {"~Try the challenge again": again, "Play an ~ordinary game": self.new_game}
            self.pick(entrant.TITLE, "Which kind of new game?", choices)
        else:
            self.new_game()

    def _try_again(self, challenge: Challenge) -> None:
        start_computer = self._shell.platform.start_computer
        self.controls.switch_to(resumed_match(self._home, start_computer, Loaded(challenge.save())))

    def _warn_if_unsaved(self, leave: Callback) -> bool:
        if failure := self.controls.unsaved():
            text = f"This game could not be saved: {failure}. If you leave it, it may be lost."
            self.desktop.show(dialogs.warning(TITLE, text, ("~Leave", leave), cancel="~Stay"))
        return bool(failure)

    def offer(self, saved: Loaded) -> None:
        text = f"A game was left unfinished after {counted(len(saved.replay.actions), 'action')}."
        text += " If you start a new one, it stays under General, Open."
        self.desktop.show(
            dialogs.message(
                TITLE, text, ("~Carry on", partial(self.resume, saved)), cancel="~New game", sign="query"
            )
        )

    def remind(self) -> None:
        chessnet.offer_undelivered(self, self._shell, self.controls)

    def resume(self, saved: Loaded) -> None:
        if hosting := hosting_of(saved.replay):
            chessnet.ask_host(self, self._shell, self.controls, (saved, hosting))
        else:
            platform = self._shell.platform
            self.controls.switch_to(
                resumed_match(self._home, platform.start_computer, saved, platform.program)
            )
            self.new_conditions()
            if (match := self.controls.match) and match.challenge and not saved.replay.actions:
                entrant.welcome(self, self._home, match.challenge, match.rename)

    def new_conditions(self) -> None:
        if self.controls.has_acted() and self.controls.in_play():
            self.controls.note_conditions()

    def new_terms(self) -> None:
        if (match := self.controls.match) and match.untouched() and not match.challenge:
            self.new_game()
        else:
            self.controls.say(_LATER)

    def ask_name(self) -> None:
        def rename(name: str) -> str | None:
            if not name.strip():
                return "Type a name:"
            self._home.remember(name=name.strip())
            match = self.controls.match
            if not (match and self.controls.in_play() and match.rename(name.strip())):
                self.controls.say(_LATER)
            return None

        prompt = "Your name, as replays will give it:"
        self.desktop.show(dialogs.question("Your Name", prompt, self._home.settings.name, rename))

    def ask_resign(self) -> None:
        choice = ("Re~sign", self.controls.resign)
        self.desktop.show(dialogs.warning(TITLE, "Give this game up as lost?", choice, cancel="~Play on"))

    def may_stop(self) -> bool:
        return bool(self.controls.match and self.controls.match.may_save and self.controls.in_play())

    def ask_stop(self) -> None:
        if match := self.controls.match:
            text = "Stop this game unfinished, and keep its replay?"
            self.desktop.show(dialogs.warning(TITLE, text, ("~Stop", match.stop), cancel="~Play on"))

    def last_replay(self) -> Replay | None:
        """Return the game that ended last. It stays within reach while the next is played."""
        return self._concluded.replay() if self._concluded else None

    def watch(self) -> None:
        if replay := self.last_replay():
            self._shell.watch(replay)

    def share(self) -> None:
        if replay := self.last_replay():
            Sharing(self, self._shell, replay).offer()

    def may_rematch(self) -> bool:
        net = self.controls.net
        return bool(net and net.match and net.match.replay() and not net.rematch_wanted and not net.failure)

    def rematch(self) -> None:
        if self.controls.net and self.may_rematch():
            self.controls.net.want_rematch()

    def handle(self, event: Key | Mouse) -> None:
        self._start_if_idle()
        in_game = self.desktop.active is self.window
        if event == Key("f1") and in_game and not self.desktop.menu:
            self.help.go("Extended Help")
        elif event == Key("f3") and in_game:
            self.window.close()
        else:
            super().handle(event)

    def take_paste(self, text: str) -> bool:
        return chessnet.take_paste(self, self._shell, self.controls, text)

    def take_line(self, line: str) -> bool:
        return (
            self.controls.play_typed(line) if self.desktop.active is self.window else super().take_line(line)
        )

    def closeups(self) -> list[Rect]:
        """The ending leaves the dungeon in sight, if it stands beside it, for the fog has just lifted."""
        parts, box = super().closeups(), self._ending
        if box and self.desktop.active is box and box.area.overlap(self._board_area()).width < 1:
            parts.insert(0, self.window.closeups()[0].overlap(self.area))
        return [part for part in parts if part.width and part.height]

    def _board_area(self) -> Rect:
        return GRID.moved(*self.play_area.area[:2]).moved(*self.window.client[:2])

    def focus_words(self) -> str:
        return super().focus_words() or self.play_area.marked()

    def heading(self) -> str:
        if not (match := self.controls.match):
            return TITLE
        return f"{TITLE}: {match.name(0)} as white against {match.name(1)} as black"

    def address(self) -> str:
        match = self.controls.match
        if match and match.challenge and match.untouched():  # no save holds it yet
            return codes.encode(match.challenge.save())
        return DUNGEON.short_name

    def progress(self) -> object:
        match = self.controls.match
        return match, match and len(match.views)

    def phase(self) -> object:
        net = self.controls.net
        moving = super().phase(), self.play_area.phase()
        return moving, self.progress(), self.controls.state(), net and (net.status(), net.trouble)

    def _start_if_idle(self) -> None:
        """With no game, and nothing being asked, the player gets a new one."""
        if not (self.controls.match or self.controls.net) and self.desktop.active is self.window:
            self.new_game()

    def tick(self) -> None:
        super().tick()
        if not self.window.is_open:
            self.desktop.show(self.window)
            if not self._warn_if_unsaved(partial(self._shell.close, self)):
                self._shell.close(self)
                return
        self._start_if_idle()
        self.controls.tick()
        match, net = self.controls.match, self.controls.net
        if match is not self._concluded:
            if self._ending:
                self._ending.close()
            if match and (replay := match.replay()):
                self._concluded = match
                self._conclude(match, replay)
        if net and net.failure and not self._failure_told:
            self._home.notices.append(net.failure)
        self._failure_told = bool(net and net.failure)

    def tick_covered(self) -> None:
        if self.controls.net:
            self.controls.tick()

    def _conclude(self, match: Match, replay: Replay) -> None:
        self.controls.unmove()
        failure = match.retry_saving()
        location, verdict, won = (
            match.replay_location(),
            ending.verdict(replay, match.side),
            ending.is_won(replay, match.side),
        )
        if replay.result.outcome != UNFINISHED:
            self._shell.sound(speaker.VICTORY if won else speaker.DEFEAT)
        where = f"The replay is {location}"
        if not location:
            where = f"The replay could not be written: {failure}. Try General, Save."
        self._shell.announce(where)
        self.controls.remark = verdict
        again: tuple[str, Callback] = ("~New game", self.new_game)
        if net := self.controls.net:
            self._on_net_replay(replay)
            verdict += f" {net.status()}" if net.trouble else ""
            again = ("Re~match", self.rematch)
        elif match.challenge:
            verdict += f"\n\n{entrant.what_to_send(replay)}"
            again = ("~Play again", partial(self._try_again, match.challenge))
        elif level := ending.next_level(replay, match.side):
            verdict += f" The next level is {level}."
            again = (f"~Play {level}", partial(self._move_up, level))
        choices = ("~Watch the replay", self.watch), ("~Share...", self._share_from_ending), again
        self._ending = ending.box(f"{verdict}\n\n{printable(where)}", self._board_area(), *choices)
        self.desktop.show(self._ending)
        if won and not net:
            naming.ask_at_first_record(self, self._home, match.name(match.side), match.rename)

    def _share_from_ending(self) -> None:
        """The ending waits underneath, with its offer of another game."""
        if self._ending:
            self.desktop.show(self._ending)
        self.share()

    def _move_up(self, level: str) -> None:
        self._home.remember(opponent=level)
        self.new_game()

    def why_it_must_stay(self) -> str:
        if self.controls.net and not self.controls.net.failure:
            return "a ChessNet link is open"
        return "the game there could not be saved" if self.controls.unsaved() else ""

    def uncovered(self) -> None:
        self.desktop.show(self.window)

    def release(self) -> None:
        self.controls.switch_to(None)

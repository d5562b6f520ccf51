"""A frame window: border, title bar, menu bar, and the controls in its client area."""

from collections.abc import Sequence
from dataclasses import dataclass

from remake.os2.pm.fonts import BOLD, mnemonic, split_label
from remake.os2.pm.painter import BLACK, DARK_GREY, GREY, NAVY, SCREEN, WHITE, YELLOW, Painter
from remake.os2.pm.widgets import Button, EntryField, Widget
from remake.shell.canvas import Image
from remake.shell.events import Callback, Choices, Key, MenuChoice, Mouse
from remake.shell.geometry import Rect

BORDER, TITLE, MENU_BAR = 4, 20, 20
CORNER = 24  # the length of border at each corner that resizes in both directions


@dataclass(frozen=True)
class MenuItem:
    """A command or submenu in a menu. An item with no label is a separator."""

    label: str = ""
    action: Callback | None = None
    children: Sequence["MenuItem"] = ()
    enabled: Callback = lambda: True
    ticked: Callback = lambda: False
    shortcut: str = ""


def commands(items: Sequence[MenuItem], *menu: str) -> Choices:
    found: Choices = {}
    for item in items:
        name = split_label(item.label)[0]
        if item.enabled():
            found |= commands(item.children, *menu, name)
            if item.action:
                choice = MenuChoice(item.action, menu, name, bool(item.ticked()))
                found[choice.label] = choice
    return found


class Window:
    """A framed area of the desktop, with a title, controls and perhaps a menu bar."""

    is_dialog = False  # a dialog has a fixed size, and holds the input until it is closed
    smallest = (260, 180)

    def __init__(
        self, title: str, area: Rect, menu: Sequence[MenuItem] = (), icon: Image | None = None
    ) -> None:
        self.title, self.area, self.menu, self.icon = title, area, menu, icon
        self.subtitle = ""  # follows the title in the bar, and nowhere else
        self.widgets: list[Widget] = []
        self.focus: Widget | None = None
        self.is_open = True
        self.minimized = False
        self.hidden = False  # minimized, but with no icon
        self.restored_area: Rect | None = None  # while maximized
        self._mouse_owner: Widget | None = None

    @property
    def system_box(self) -> Rect:
        return Rect(self.area.x + BORDER, self.area.y + BORDER, TITLE, TITLE)

    @property
    def maximize_box(self) -> Rect:
        return Rect(self.area.right - BORDER - TITLE, self.area.y + BORDER, TITLE, TITLE)

    @property
    def minimize_box(self) -> Rect:
        return self.maximize_box.moved(-TITLE, 0)

    @property
    def title_bar(self) -> Rect:
        left, right = (
            self.system_box.right,
            self.area.right - BORDER if self.is_dialog else self.minimize_box.x,
        )
        return Rect(left, self.area.y + BORDER, right - left, TITLE)

    @property
    def client(self) -> Rect:
        inside = self.area.inset(BORDER)
        top = TITLE + MENU_BAR if self.menu else TITLE
        return Rect(inside.x, inside.y + top, inside.width, inside.height - top)

    def menu_bar_areas(self) -> list[Rect]:
        areas, x = [], self.system_box.x
        for item in self.menu:
            areas.append(
                Rect(x, self.system_box.bottom, BOLD.width(split_label(item.label)[0]) + 16, MENU_BAR - 1)
            )
            x = areas[-1].right
        return areas

    def place(self, area: Rect) -> None:
        self.area = area
        self.lay_out()

    def lay_out(self) -> None:
        """Fit the widgets to the client area."""

    def toggle_maximized(self) -> None:
        area, self.restored_area = self.restored_area or SCREEN, None if self.restored_area else self.area
        self.place(area)

    def minimize(self) -> None:
        self.minimized = True

    def hide(self) -> None:
        self.minimized = self.hidden = True

    def tick(self) -> None:
        """Let one frame pass."""

    def phase(self) -> object:
        """Return a value that changes when the window needs redrawing without any input."""
        return None

    def marked(self) -> str:
        """Say what is being asked, or what the keyboard is on."""
        told = (widget for widget in self.widgets if not isinstance(widget, EntryField))
        return " ".join(line for widget in told for line in widget.words())

    def close(self) -> None:
        self.is_open = False

    def closeups(self) -> list[Rect]:
        return [self.area]

    def words(self) -> list[str]:
        return [line for widget in self.widgets for line in widget.words()]

    def choices(self) -> Choices:
        return self.choices_in_sight() | commands(self.menu)

    def choices_in_sight(self) -> Choices:
        """Return those that need no menu to be pulled down."""
        own = {label: action for widget in self.widgets for label, action in widget.choices().items()}
        return own | commands([item for item in self.menu if not item.children])

    def keys(self) -> list[str]:
        """Name the keys that do what no choice in sight does."""
        keys = ["escape"] if self.is_dialog else ["f10", "f6", "f1"]
        if sum(widget.focusable for widget in self.widgets) > 1:
            keys.append("tab")
        return [*keys, *(self.focus.keys if self.focus else ())]

    def draw(self, painter: Painter, active: bool) -> None:
        self._draw_border(painter, active)
        self._draw_title(painter, active)
        if self.menu:
            bar = Rect(self.client.x, self.system_box.bottom, self.client.width, MENU_BAR)
            painter.fill(bar, GREY)
            painter.fill(Rect(bar.x, bar.bottom - 1, bar.width, 1), DARK_GREY)
            for item, area in zip(self.menu, self.menu_bar_areas(), strict=True):
                painter.label(area.x + 8, area.y + 2, item.label, BLACK if item.enabled() else DARK_GREY)
        painter.fill(self.client, GREY)
        with painter.inside(self.client):
            for widget in self.widgets:
                with painter.inside(widget.area):
                    widget.draw(painter, active and widget is self.focus)

    def _draw_border(self, painter: Painter, active: bool) -> None:
        x, y, width, height = area = self.area
        fill = GREY if not active else NAVY if self.is_dialog else (YELLOW, WHITE)
        for edge in (y, area.bottom - BORDER):
            painter.fill(Rect(x, edge, width, BORDER), fill)
        for edge in (x, area.right - BORDER):
            painter.fill(Rect(edge, y, BORDER, height), fill)
        painter.outline(area, DARK_GREY)
        painter.bevel(area.inset(BORDER - 1), sunken=not self.is_dialog)
        painter.fill(Rect(x, area.bottom - 1, width, 1), BLACK)
        painter.fill(Rect(area.right - 1, y, 1, height), BLACK)
        if not self.is_dialog:
            for notch in (CORNER, -CORNER):
                for edge in (y, area.bottom - BORDER):
                    painter.fill(Rect(x + notch % width, edge, 1, BORDER), DARK_GREY)
                for edge in (x, area.right - BORDER):
                    painter.fill(Rect(edge, y + notch % height, BORDER, 1), DARK_GREY)

    def _draw_title(self, painter: Painter, active: bool) -> None:
        bar, box = self.title_bar, self.system_box
        title = f"{self.title} - {self.subtitle}" if self.subtitle else self.title
        painter.panel(bar, NAVY if active else GREY, sunken=True)
        painter.text(
            bar.x + 8, bar.y + 3, BOLD.shortened(title, bar.width - 14), WHITE if active else DARK_GREY
        )
        painter.panel(box)
        if self.icon:
            painter.sprite(self.icon, box)
        else:
            painter.fill(Rect(box.x + 6, box.y + 5, 8, 2), BLACK)
            painter.arrow(box.moved(0, 1), "down")
        if not self.is_dialog:
            for button, margin in (
                (self.minimize_box, 7),
                (self.maximize_box, 6 if self.restored_area else 3),
            ):
                painter.panel(button)
                painter.bevel(button.inset(margin), sunken=True)
                painter.bevel(button.inset(margin + 1))
            if self.restored_area:  # the restore button: a middling square between two bars
                for x in (self.maximize_box.x + 3, self.maximize_box.right - 5):
                    painter.fill(Rect(x, box.y + 3, 1, TITLE - 6), BLACK)
                    painter.fill(Rect(x + 1, box.y + 3, 1, TITLE - 6), WHITE)

    def on_mouse(self, event: Mouse) -> None:
        """Pass on an event, measured from the client's corner."""
        under = next(
            (widget for widget in reversed(self.widgets) if widget.area.holds(event.x, event.y)), None
        )
        if event.pressed:
            self._mouse_owner = under
            self.focus = under if under and under.focusable else self.focus
        target = under if event.wheel else self._mouse_owner
        if event.kind == "up":
            self._mouse_owner = None
        if target:
            target.on_mouse(event.relative_to(target.area.x, target.area.y))

    def on_key(self, key: Key) -> None:
        if self.focus and not key.alt and self.focus.on_key(key):
            return
        buttons = [widget for widget in self.widgets if isinstance(widget, Button)]
        chosen = [
            b for b in buttons if mnemonic(b.label) == key.name.lower() or (b.default and key.name == "enter")
        ]
        step = {"tab": -1 if key.shift else 1, "right": 1, "down": 1, "left": -1, "up": -1}.get(key.name)
        if chosen:
            chosen[0].action()
        elif step and self.focus:
            ring = [widget for widget in self.widgets if widget.focusable]
            self.focus = ring[(ring.index(self.focus) + step) % len(ring)]
        elif key.name == "escape" and self.is_dialog:
            self.close()

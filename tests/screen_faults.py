"""What can be wrong with a screen. Each check yields its findings in words."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QPushButton,
    QRadioButton,
    QTabBar,
    QWidget,
)

from users import SMALL_SCREEN
from vaglio.gui.rater.task_page import TaskPage

_HEADER_PADDING = 20


def shown(window, kind=QWidget):
    return [w for w in window.findChildren(kind) if w.isVisible() and w.window() is window]


def _takes_tab(widget):
    return widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()


def _controls(window):
    return [w for w in shown(window) if _takes_tab(w) and w.isEnabled()]


def name_of(control):
    if isinstance(control, QComboBox):  # On Linux, Qt gives its value in place of its name.
        return control.accessibleName()
    return QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)


def _described(widget):
    owner = widget.parentWidget()
    while type(owner).__module__.startswith("PySide6") and owner.parentWidget():
        owner = owner.parentWidget()
    return f"{type(widget).__name__} “{name_of(widget)[:40]}” in {type(owner).__name__}"


def unnamed(window):
    """Disabled ones too, since another study may enable them."""
    controls = (w for w in shown(window) if _takes_tab(w))
    return (f"{_described(w)} has no name" for w in controls if not name_of(w).strip())


def out_of_reach(window):
    """Tab must come round to where it began, past every control or one of its exclusive set.

    The rater's page, which the grid editor previews, has keys of its own.
    """
    for control in shown(window, QWidget):
        is_control = isinstance(control, QPushButton | QCheckBox | QComboBox)
        is_shut = is_control and control.focusPolicy() == Qt.FocusPolicy.NoFocus
        if is_shut and not any(page.isAncestorOf(control) for page in shown(window, TaskPage)):
            yield f"{_described(control)} takes no focus"
    controls, visited = _controls(window), []
    for _ in range(2 * len(controls) + 2):
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
        if window.focusWidget() in visited:
            break
        visited.append(window.focusWidget())
    if window.focusWidget() is not visited[0]:
        yield f"{_described(window.focusWidget())} traps the focus"
    sets = [w.parent() for w in visited if isinstance(w, QAbstractButton) and w.autoExclusive()]
    for control in controls:
        is_in_set = isinstance(control, QAbstractButton) and control.autoExclusive()
        if control not in visited and not (is_in_set and control.parent() in sets):
            yield f"{_described(control)} is not reached by Tab"


def cut_off(window):
    least = window.minimumSizeHint()
    if least.width() > SMALL_SCREEN[0] or least.height() > SMALL_SCREEN[1]:
        yield f"it needs {least.width()} by {least.height()} pixels"
    for widget in shown(window):
        is_worded = isinstance(widget, QPushButton | QCheckBox | QRadioButton | QLabel)
        if (is_worded and widget.text()) or isinstance(widget, QTabBar):
            if _is_too_small(widget) or _overhangs(widget):
                yield f"{_described(widget)} is cut off"
        elif isinstance(widget, QHeaderView) and widget.orientation() == Qt.Orientation.Horizontal:
            for section in range(widget.count()):
                header = widget.model().headerData(section, widget.orientation()) or ""
                needed = widget.fontMetrics().size(0, header).width() + _HEADER_PADDING
                if 0 < widget.sectionSize(section) < needed:
                    yield f"the header “{header}” is cut off"


def _is_too_small(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width())
    return widget.width() < widget.sizeHint().width()


def _overhangs(widget):
    around = widget.parentWidget()
    while widget.mapTo(around, QPoint(widget.width(), 0)).x() <= around.width():
        if around.isWindow():
            return False
        around = around.parentWidget()
    return True

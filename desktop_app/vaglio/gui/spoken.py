"""What a screen reader is told."""

from typing import TypeVar

from PySide6.QtWidgets import QLabel, QLayout, QWidget

from vaglio.gui.focus import FIELDS, reading_order

Control = TypeVar("Control", bound=QWidget)


def named(control: Control, name: str, description: str = "") -> Control:
    """For a control with no caption beside it."""
    control.setAccessibleName(name)
    control.setAccessibleDescription(description)
    return control


def caption(words: QLabel, part: QWidget | QLayout) -> None:
    """The label names the fields in `part` that have no name, and is the first one's buddy."""
    name = words.text()
    found = [each for each in reading_order(part) if isinstance(each, FIELDS)]
    for field in found:
        field.setAccessibleName(field.accessibleName() or name)
    if found and name and "&" not in name:  # A buddy's label would take & for a shortcut.
        words.setBuddy(found[0])


def announce(source: QWidget, text: str, *, urgent: bool = False) -> None:
    """Have it read out, wherever the focus is."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

    event = QAccessibleAnnouncementEvent(source, text)
    if urgent:
        event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
    QAccessible.updateAccessibility(event)

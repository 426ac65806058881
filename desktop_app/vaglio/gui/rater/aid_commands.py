"""The keys and menu entries of a round's reading aids."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QKeyEvent, QKeySequence

from vaglio.domain.aids import Aid
from vaglio.domain.i18n import tr

if TYPE_CHECKING:
    from vaglio.gui.rater.aids import ReadingAids


class Command(NamedTuple):
    keys: QKeySequence
    name: str
    run: Callable[["ReadingAids"], object]

    def matches(self, event: QKeyEvent) -> bool:
        return self.keys == QKeySequence(event.keyCombination())


def aid_commands(aids: Collection[Aid], *, arbitrates: bool) -> list[Command]:
    marks, titles, finds = Aid.MARKS in aids, Aid.TITLES in aids, Aid.FIND in aids
    has_list = marks or titles or arbitrates or Aid.SWISS_HINTS in aids
    offered: list[tuple[bool, str, str, Callable[[ReadingAids], object]]] = [
        (marks, "M", tr("Mark the selection"), lambda a: a.mark()),
        (marks or titles, "S", tr("Select with the keyboard"), lambda a: a.select()),
        (titles, "P", tr("Give the paragraph a title"), lambda a: a.give_title()),
        (has_list, "L", tr("Go to the list"), lambda a: a.go_to_list()),
        (marks or titles, "E", tr("Edit the note or title"), lambda a: a.edit()),
        (finds, "Ctrl+F", tr("Find in both texts"), lambda a: a.find()),
        (finds, "F3", tr("Find the next"), lambda a: a.find_again(1)),
        (finds, "Shift+F3", tr("Find the previous"), lambda a: a.find_again(-1)),
    ]
    return [Command(QKeySequence(keys), name, run) for has, keys, name, run in offered if has]

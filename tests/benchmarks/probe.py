"""Runs in a child process: a bare Qt window, or Vaglio's, measured in the same way.

It prints a line at the first painted screen, then one line of JSON with the other figures.
"""

import sys


def watch(application, then):
    """Call `then` once the first window has been painted and sent to the screen."""
    from PySide6.QtCore import QEvent, QObject, QTimer

    class FirstPaint(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                application.removeEventFilter(self)
                QTimer.singleShot(0, lambda: (print("painted", flush=True), then(watched.window())))
            return False

    application.installEventFilter(FirstPaint(application))


def report(application, step, prepare=lambda: None):
    import json
    import os
    import statistics
    import time

    times = []
    for _ in range(int(os.environ["STEPS"])):
        prepare()
        start = time.perf_counter()
        step()
        application.processEvents()  # Lays out and paints.
        times.append(time.perf_counter() - start)
    with open("/proc/self/status", encoding="ascii") as status:  # noqa: PTH123
        megabytes = next(int(line.split()[1]) for line in status if "VmHWM" in line) / 1024
    print(json.dumps({"step": statistics.median(times), "megabytes": megabytes}), flush=True)
    os._exit(0)


def bare(path):
    from PySide6.QtWidgets import QApplication, QHBoxLayout, QPlainTextEdit, QWidget

    def swap_texts(_):
        import json

        with open(path, encoding="utf-8") as file:  # noqa: PTH123
            pairs = iter(json.load(file))

        def swap():
            list(map(QPlainTextEdit.setPlainText, panes, next(pairs)))

        swap()  # The first item, which is not timed in the product either.
        application.processEvents()
        report(application, swap)

    application, window = QApplication([]), QWidget()
    panes = [QPlainTextEdit(readOnly=True) for _ in range(2)]
    layout = QHBoxLayout(window)
    for pane in panes:
        layout.addWidget(pane)
    window.resize(1366, 740)
    watch(application, swap_texts)
    window.show()
    application.exec()


def product(path):
    from vaglio.__main__ import main
    from vaglio.gui import launch

    def rate(window):
        from PySide6.QtCore import QEvent, Qt
        from PySide6.QtGui import QKeyEvent

        application = window_application[0]

        def press(key, text=""):
            event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
            application.sendEvent(window.focusWidget(), event)

        def answer_the_item():
            for _ in range(5):
                press(Qt.Key.Key_4, "4")
            while window.worker.pending:
                application.processEvents()
            application.processEvents()

        while not window.work:
            application.processEvents()
        press(Qt.Key.Key_Return)
        application.processEvents()
        print("ready", flush=True)
        report(application, lambda: press(Qt.Key.Key_Return), answer_the_item)

    def start_and_watch(start=launch._start_qt):
        window_application.append(start())
        watch(window_application[0], rate)
        return window_application[0]

    window_application = []
    launch._start_qt, sys.argv = start_and_watch, ["vaglio", path]
    main()


if __name__ == "__main__":
    {"bare": bare, "product": product}[sys.argv[1]](sys.argv[2])

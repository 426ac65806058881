"""Tabs."""

from vaglio.gui.coordinator.page import Page


def show_corpus(page: Page) -> None:
    page.body.fill()


def show_results(page: Page) -> None:
    """Only for a closed round: `page.desk.overview.main`."""
    page.body.fill()

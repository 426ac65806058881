"""What a coordinator has loaded or chosen for the whole project, such as a glossary."""

import json
from typing import Any

from vaglio.store.project.database import Project


def load_setting(project: Project, name: str) -> Any:
    """None if there is none."""
    found = project.row("SELECT value FROM settings WHERE name = ?", name)
    return json.loads(found[0]) if found else None


def save_setting(project: Project, name: str, value: object) -> None:
    """None removes it."""
    project.change("DELETE FROM settings WHERE name = ?", name)
    if value is not None:
        project.insert("settings", name=name, value=json.dumps(value, ensure_ascii=False))

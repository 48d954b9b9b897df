"""Reads the manual's code blocks."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def snippets(page, language):
    """The blocks whose language matches this pattern; there must be some."""
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    assert found
    return found

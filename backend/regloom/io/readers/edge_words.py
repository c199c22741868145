"""The words in which tables of edges give a sign, or say yes or no."""

import re
from collections.abc import Sequence

TRUTH = {
    **dict.fromkeys(("true", "t", "yes", "directed"), 1.0),
    **dict.fromkeys(("false", "f", "no", "undirected"), 0.0),
}
BOTH = 2.0
"""Among signs of 1, -1 and 0 for unknown: the regulator activates and represses."""
_EFFECTS = {
    r"[-+]/?[-+]|±|dual|both|ambiguous|mixed": BOTH,
    r"\+|->|(up.?regulat|positive|activat|stimulat|induc|increas)[a-z -]*|up|pos": 1.0,
    r"-|\u2212|-\||(down.?regulat|negative|repress|inhibit|suppress|decreas)[a-z -]*|down|neg": -1.0,
    r"|\?|unknown|unspecified|n/?a|none|(regulat|bind)[a-z -]*|pd": 0.0,
}
"""As in '+/-', 'Activation', 'down-regulates' and 'binds'."""


def effect(cell: str) -> float | None:
    """The sign that a word gives, or None if it is not such a word."""
    return next((sign for pattern, sign in _EFFECTS.items() if re.fullmatch(pattern, cell.lower().rstrip("."))), None)


def holds_effects(cells: Sequence[str]) -> bool:
    """Mostly, so that a misspelt one does not cost all the others their sign."""
    effects = [effect(cell) for cell in cells if cell.lower() not in ("", "na")]
    return 5 * effects.count(None) < len(effects)

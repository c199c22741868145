"""Linear and sigmoid state-space models of time courses, fitted by EM (Shumway and Stoffer 1982)."""

from regloom.engines.statespace.engine import ENGINE
from regloom.engines.statespace.settings import StateSpaceSettings

__all__ = ["ENGINE", "StateSpaceSettings"]

"""What a fitted state-space model shows: smoothed trajectories, and predictions for a clamped gene."""

from regloom.analysis.dynamics.curves import Trajectories, has_dynamics, trajectories, trajectory_table
from regloom.analysis.dynamics.predictions import Clamp, Prediction, what_if

__all__ = ["Clamp", "Prediction", "Trajectories", "has_dynamics", "trajectories", "trajectory_table", "what_if"]

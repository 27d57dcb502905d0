"""Making moves: a person's, the autopilot's, a lesson's and those that advice suggests."""

"""An empire's Groups and colonies, and what can be done to them between phases."""

"""Files and pictures that people send, or are sent."""

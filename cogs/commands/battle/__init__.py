"""/battle, /gm, /act and the buttons of the board."""

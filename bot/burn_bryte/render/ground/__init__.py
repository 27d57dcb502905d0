"""Open sites. `frame` says where each area lies, `scenery` paints the backdrop, and `areas` marks it up."""

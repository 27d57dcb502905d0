"""An empire's Groups and economy, and the game's clock, as pure rules: no Discord, storage, time or random.

Three frozen structs are stored: `model.books.Books` and `intelligence.Intelligence` for each empire, and
`game.state.CampaignGame`. A function takes one and returns a new one, or raises a `Refusal` and changes
nothing. A `catalogue.Catalogue` holds the library and the campaign's `Options`. Dice and salts are passed in.

    roster.corrections  new_empire, set_tech, read_tech, set_cards, adjust_savings
    roster.pasting      paste; roster.roster_lines writes a roster out again
    roster.picking      pick, for "CA#1 DD#2" or a place
    roster.changes      move, split, merge, refit, scuttle
    roster.colonies     colonize, set_colony, remove_colony, read_colonies
    roster.battles      enter, to_fleet, write_back, release
    sheet.phases        begin_game, open_phase, close_phase, reopen_phase, end_game
    sheet.editing       add, remove, roll_wrecks, roll_grants, hand_in
    sheet.working       work_out, for every figure of the open sheet
    sheet.menus         what can be added, and its price; sheet.typed reads the same from a line
    game.advancing      follow, which does to every empire's books what a change of the clock asks

A rule in the way raises `model.limits.AgainstRules`. If its `limit` is `waivable`, the player can give
a reason: as a `Waive` order on a sheet, or as `waive=` in the roster.
"""

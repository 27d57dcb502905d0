CREATE TABLE settings (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    data BLOB NOT NULL
);

-- Members who have turned their pings off.
CREATE TABLE quiet (user INTEGER PRIMARY KEY);

CREATE TABLE battles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    step INTEGER NOT NULL DEFAULT 0,
    wake_at REAL,
    data BLOB NOT NULL,
    -- The board is owed while board_step is behind step.
    board_message INTEGER,
    board_step INTEGER NOT NULL DEFAULT -1,
    board_headline TEXT NOT NULL DEFAULT '',
    board_buried INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_battle_a_channel ON battles (channel) WHERE NOT closed;
CREATE INDEX battles_by_channel ON battles (channel, id);

-- The only link between a battle and a person. Undo never touches it.
CREATE TABLE seats (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    seat TEXT NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    held INTEGER NOT NULL,
    PRIMARY KEY (battle, seat, user)
) WITHOUT ROWID;

CREATE TABLE steps (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    step INTEGER NOT NULL,
    seat TEXT NOT NULL,
    label TEXT NOT NULL,
    headline TEXT NOT NULL,
    rolled INTEGER NOT NULL,
    closes_round INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    commands BLOB NOT NULL,
    events BLOB NOT NULL,
    PRIMARY KEY (battle, step)
);

-- The state after each recent step.
CREATE TABLE snapshots (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    step INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (battle, step)
);

-- A post is owed while sent is behind revision.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    kind TEXT NOT NULL,
    payload TEXT NOT NULL,
    beat TEXT,
    epoch INTEGER NOT NULL,
    seat TEXT NOT NULL,
    step INTEGER NOT NULL,
    closes INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 1,
    sent INTEGER NOT NULL DEFAULT 0,
    message INTEGER,
    prompt INTEGER,
    UNIQUE (battle, epoch, beat)
);

-- Half-filled forms.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    user INTEGER NOT NULL,
    data BLOB NOT NULL
);

-- Characters, ships and empires. Owner 0 is the guild itself.
CREATE TABLE belongings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    owner INTEGER NOT NULL,
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    lent_to INTEGER REFERENCES battles ON DELETE SET NULL
);

CREATE TABLE library (
    game TEXT PRIMARY KEY,
    data BLOB NOT NULL
);

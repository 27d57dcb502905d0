"""The parts of format 3 that are only SQL."""

# Move the facts about people out of `seats`, where format 2 kept them as `saw:SIDE` and `asks:SIDE`.
FACTS = """
CREATE TABLE facts (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    kind TEXT NOT NULL,
    seat TEXT NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (battle, kind, seat, user)
) WITHOUT ROWID;

INSERT INTO facts SELECT battle, 'saw', substr(seat, 5), user, name FROM seats WHERE seat GLOB 'saw:*';
INSERT INTO facts SELECT battle, 'asks', substr(seat, 6), user, name FROM seats WHERE seat GLOB 'asks:*';
DELETE FROM seats WHERE seat GLOB 'saw:*' OR seat GLOB 'asks:*';
"""

# Say whose secrets each battle's sides hold, and whose each move was, as far as format 2 can tell.
OWNERS = """
CREATE TABLE movers (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    step INTEGER NOT NULL,
    user INTEGER NOT NULL,
    PRIMARY KEY (battle, step)
) WITHOUT ROWID;

-- A seat that several have held or seen has moves of unknown authors.
INSERT INTO movers SELECT battle, step, user FROM steps JOIN (
    SELECT battle, seat, min(user) AS user
    FROM (SELECT battle, seat, user FROM seats UNION SELECT battle, seat, user FROM facts WHERE kind = 'saw')
    GROUP BY battle, seat HAVING count(*) = 1
) USING (battle, seat) WHERE user;

INSERT INTO facts SELECT battle, 'owns', seat, user, '' FROM seats
WHERE seat != 'gm' AND seat NOT GLOB 'crew-*' AND (held OR NOT EXISTS (
    SELECT 1 FROM seats AS others
    WHERE (others.battle, others.seat) = (seats.battle, seats.seat) AND others.held
));
"""

# Let a battle stand aside from its channel: while it waits its turn, or if it was settled beside another.
QUEUE = """
ALTER TABLE battles ADD COLUMN aside INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_battle_a_channel;
CREATE UNIQUE INDEX one_battle_a_channel ON battles (channel) WHERE NOT closed AND NOT aside;
"""

# Give a campaign a clock: whose move it is in the game that its battles belong to.
CLOCKS = """
CREATE TABLE clocks (
    game TEXT NOT NULL,
    campaign INTEGER NOT NULL,
    data BLOB NOT NULL,
    wake_at REAL,
    owed INTEGER NOT NULL,
    campaign_row INTEGER AS (CASE WHEN campaign > 0 THEN campaign END) REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (game, campaign)
);
"""

# Make a place for uploaded pictures.
PICTURES = """
CREATE TABLE pictures (
    ref TEXT PRIMARY KEY,
    uploader INTEGER,
    -- When it is next looked for, and erased if nothing names it.
    check_at REAL NOT NULL
);

-- Apart, so that a check does not write the picture again.
CREATE TABLE picture_files (
    ref TEXT PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
    data BLOB NOT NULL
);
"""

# Give a campaign's journal entries beside its battles.
JOURNAL = """
CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    campaign INTEGER NOT NULL,
    at REAL NOT NULL,
    after_battle INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    author INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    battle INTEGER REFERENCES battles ON DELETE CASCADE,
    step INTEGER,
    deleted_at REAL,
    data BLOB NOT NULL,
    campaign_row INTEGER AS (CASE WHEN campaign > 0 THEN campaign END) REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX journal_by_campaign ON journal (campaign, game);
CREATE INDEX journal_by_battle ON journal (battle);
"""

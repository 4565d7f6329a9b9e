"""Every stated limit, so that a huge or hostile input is refused quickly."""

FILE_BYTES = 2 * 1024 * 1024
FOLDER_BYTES = 8 * 1024 * 1024
FOLDER_FILES = 500
DEPTH = 32
NODES = 200_000
FOLDER_NODES = 400_000
PIXELS = 40_000_000
SVG_ELEMENTS = 20_000
DICE = 100
SIDES = 1_000
ODDS_PIPS = 200  # dice × sides, where several dice need exact odds
NUMBER = 1_000_000_000
FORMULA_LENGTH = 300
TIMES = 100
BOXES = 100
TABLE_WEIGHT = 40_000
STEPS_PER_CHARACTER = 10_000
CHAIN = 12  # values worked out from values, or sections shown in sections
VALUE_STEPS = 200
ROLL_DEPTH = 60
WRITTEN_LENGTH = 5_000
TEMPLATE_WORK = 50_000_000  # characters that a game's own templates may handle
SHOWN_LENGTH = 10_000_000  # characters that [[table: …]] and [[section: …]] lines may bring in
PAGES = 1_000  # of one book, screen or adventure
COUNT = 5_000
LEVEL = 50

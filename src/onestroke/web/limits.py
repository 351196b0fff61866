"""What one request may ask. The command has far wider limits: see `onestroke.base.limits`."""

MAX_BODY_BYTES = 16 << 20
MAX_SIDE = 2048  # at two pixels a cell, the largest canvas that phones allow
MAX_GENERATED_SIDE = 300

MAX_MAP_SIDE = 4096  # pixels; gmapping saves 4,000
# Of the rectangle round a floor to sweep. A square's side is the lesser of radius and width.
MAX_SWEPT_SQUARES, MAX_SWEPT_PIXELS = 150_000, 6_000_000

UPLOAD_SECONDS = 60.0
DEFAULT_SECONDS = 20.0
MAX_SECONDS = 60.0
BEST_SO_FAR_SHARE = 0.6  # of a request's time, so as to answer before it is dropped

MAX_JOBS = 128  # waiting or running
MAX_PICTURE_JOBS = 2  # a small file can unpack to hundreds of megabytes
MAX_COVERAGE_JOBS = 1  # apart from those, so that a long plan holds up no screenshot
COUNT_BYTES = 256 << 20

MAX_REPLAY_STEPS = 400_000
MAX_REPLAY_ATTEMPTS = 1000

# On a public server, for each client.
CLIENT_REQUESTS, CLIENT_RATE = 60, 10  # in a burst, and then a second
CLIENT_SECONDS, CLIENT_SHARE = 30.0, 0.2  # of work in a burst, and then the share of one core
CLIENT_JOBS = 4  # at once

"""The course's colours, for its figures, its pages and the checker's messages."""

# From Okabe and Ito's palette for colour-blind readers. Positives are warm and negatives cool;
# a flagged row takes the stronger shade.
OUTCOME = {"TP": "#D55E00", "FN": "#F6C57A", "FP": "#0072B2", "TN": "#CFE3EF"}
POSITIVE, NEGATIVE = OUTCOME["TP"], OUTCOME["FP"]
# The pale shades need an outline on white.
OUTLINE = OUTCOME | {"FN": "#C98A1B", "TN": "#9DBFD4"}
# Models and metrics stay clear of those hues.
SERIES = ["#4B3A8F", "#009E73", "#CC79A7", "#333333", "#8C7A1E"]
INK, MUTED, ACCENT = "#222222", "#6B6B6B", "#8577C4"
RIGHT, WRONG = SERIES[1], POSITIVE
# The names that a lesson's own drawing uses. Rows get darker as they are kept further from a model.
COLOURS = OUTCOME | {"fit": "#E6E6E6", "held out": "#A99FD4", "test": SERIES[0]}
COLOURS |= {"first": SERIES[0], "second": SERIES[1], "ink": INK, "muted": MUTED}

CSS_VARIABLES = " ".join(
    f"--{name.lower()}: {colour};"
    for name, colour in {
        **OUTCOME,
        **{f"{cell}-outline": OUTLINE[cell] for cell in ("FN", "TN")},
        "first": SERIES[0],
        "second": SERIES[1],
        "ink": INK,
        "muted": MUTED,
    }.items()
)

from .._kinds import Choice, Mistake, Number

EXERCISES = [
    Choice(
        id="who_scored_it",
        answer="rest",
        wrong={
            "earlier": (
                "The folds have no order that matters. Each round fits on as many rows as it can."
            ),
            "own": "A fold is held out as a whole. None of its loans helps to fit that model.",
        },
        hints=[
            "In which round does this loan get its score?",
            "In the picture, which folds say *fit* in that round?",
        ],
        reasoning=(
            "The third round holds out the third fold, and fits on the other four. So the model has"
            " never seen this loan's label."
        ),
    ),
    Number(
        id="positives_per_fit",
        asked_with="2,000 30 10",
        answer=30 - 30 / 10,
        decimals=None,
        formula="30 - 30 / 10",
        figures={
            3: "the positives in one fold",
            1_800: "all the rows that a model is fitted on, of both classes",
            200: "the rows in one fold",
            2_000: "all the rows",
            21: "the positives in a split of 70 to 30",
        },
        mistakes=[
            Mistake(
                "held-out-for-fitted",
                3,
                "That is how many are held out in each round. The model is fitted on the other nine"
                " folds.",
            ),
            Mistake(
                "nothing-held-out", 30, "One fold is held out each time, along with its positives."
            ),
            Mistake("five-folds", 24, "That is for the lesson's five folds. Here there are ten."),
            Mistake(
                "five-folds",
                6,
                "That is one of the lesson's five folds. Here there are ten, and a model is fitted"
                " on the rest.",
            ),
        ],
        hints=[
            "Stratified folds share the positives equally. How many does each get?",
            "Each model is fitted on all the folds but one.",
        ],
        reasoning=(
            "Each fold holds 3 positives, so each model learns from the other 27. One fold alone"
            " would say very little, but the ten together hold all 30."
        ),
    ),
]

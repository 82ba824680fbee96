from .._kinds import Choice, Mistake, Number

# The figures here come from running each `working` in the lesson, which the tests do again.
_UNMENDED = "That is still the report's own result."

EXERCISES = [
    Choice(
        id="report_1_flaw",
        answer="memory",
        wrong={
            "balance": (
                "Copying every positive row alike leaves the share of well-ranked pairs as it was."
            ),
            "learning": (
                "A copy holds nothing that the original did not. Follow one defaulter's 22 copies"
                " through the split."
            ),
        },
        hints=[
            "In what order do the copying and the splitting happen?",
            "Who are a test defaulter's five nearest neighbours?",
        ],
        reasoning=(
            "Copies of each defaulter land on both sides of the split, so the test asks the model"
            " about rows that it has memorised."
        ),
    ),
    Number(
        id="report_1_mended",
        answer=0.143,
        decimals=3,
        figures={4_011: "the training rows, once they are oversampled"},
        working="""
            X, y = data.simulate_rare_defaults()
            X_train, X_test, y_train, y_test = data.split(X, y)
            X_train, y_train = oversample(X_train, y_train)
            answer = judge_knn(X_train, X_test, y_train, y_test)["AP"]
        """,
        mistakes=[
            Mistake("still-leaking", 0.975, f"{_UNMENDED} Do copies still reach the test rows?"),
            Mistake(
                "trained-on-test",
                1,
                "The model has seen every test row. Oversample `X_train`, not the whole of `X`.",
            ),
            Mistake(
                "test-oversampled",
                0.6628,
                "The leak is gone, but you oversampled the test rows too, which makes AP too high."
                " Leave them at the real prevalence.",
            ),
            Mistake(
                "wrong-part-oversampled",
                0.6651,
                "You oversampled the test rows. It is the training rows that get the copies.",
            ),
            Mistake(
                "no-oversampling",
                0.227,
                "That is the AP with no oversampling at all. Keep it, for the training rows only.",
            ),
            Mistake("auc-for-ap", 0.6677, "That is the AUC. The question asks for the AP."),
            Mistake(
                "still-leaking",
                0.974,
                "Copies are still made before the split, so they land on both sides. Oversample"
                " only the training rows.",
            ),
        ],
        hints=[
            "Split the original rows first.",
            "Then pass only `X_train` and `y_train` to `oversample`.",
        ],
        reasoning=(
            "With the split first and the test rows left alone, the AP is 0.143. The copies did"
            " not help."
        ),
    ),
    Choice(
        id="report_2_flaw",
        answer="shortlist",
        wrong={
            "overfit": (
                "Memorising the training rows raises the training score. It does nothing for rows"
                " that are really new."
            ),
            "luck": "Luck would go both ways, and would average out over ten studies.",
        },
        hints=["Which lines use `y`?", "Which of them runs outside the cross-validation?"],
        reasoning=(
            "Choosing features is part of fitting, and it was done with the labels of all the"
            " patients."
        ),
    ),
    Number(
        id="report_2_mended",
        answer=0.5,
        decimals=1,  # honest pipelines land a little to either side, depending on their folds
        leeway=0.05,
        working="""
            model = make_pipeline(SelectKBest(k=20), LogisticRegression())
            accuracies = []
            for seed in range(10):
                X, y = study(seed)
                accuracies.append(cross_val_score(model, X, y, cv=5).mean())
            answer = np.mean(accuracies)
        """,
        mistakes=[
            Mistake(
                "still-leaking",
                0.8,
                f"{_UNMENDED} The genes must be chosen again inside each fold, from all of `X`.",
            ),
            Mistake(
                "chosen-once",
                0.7,
                "Some held-out patients still help to choose the genes. Choosing once, on part of"
                " the rows, is not enough: each fold must choose for itself.",
            ),
            Mistake(
                "training-score",
                0.9,
                "That looks like a score on the rows that the model was fitted to. Cross-validate"
                " the whole pipeline.",
            ),
        ],
        hints=[
            "A pipeline refits all of its steps in every fold.",
            (
                "Cross-validate `make_pipeline(SelectKBest(k=20), LogisticRegression())` on the"
                " whole of `X`."
            ),
        ],
        reasoning=(
            "Once each fold chooses its genes without the held-out patients, the accuracy is about"
            " one half. Random numbers cannot do better."
        ),
    ),
    Choice(
        id="report_3_flaw",
        answer="same",
        wrong={
            "sound": "It sees no labels, but it does learn from the rows. Which rows were they?",
            "lower": (
                "There is a leak, but think about what leaked: a mean and an SD, and no labels."
            ),
            "higher": "`scaler.transform(X)` scales every row, and the split comes after it.",
        },
        hints=[
            "Does anything learn from `X` before the split?",
            "How different would the mean of all the rows be from the mean of most of them?",
        ],
        reasoning=(
            "The scaler saw the test rows, which is wrong. But it saw no labels, and it learnt"
            " almost the same mean and SD as it would have anyway."
        ),
    ),
    Choice(
        id="report_4_flaw",
        answer="labels",
        wrong={
            "order": "`happened` comes first and `forecast` second, which is right.",
            "threshold": "The threshold is the default, at which this model flags few clients.",
        },
        hints=[
            "Which label does `recall_score` treat as positive?",
            "Which word did the encoder give that number?",
        ],
        reasoning=(
            "The encoder makes default 0 and paid 1, so this is the share of paying clients who"
            " were not flagged."
        ),
    ),
    Number(
        id="report_4_mended",
        answer=475 / 1_991,
        decimals=2,
        formula="475 / 1_991",
        figures={
            1_991: "the clients who defaulted",
            475: "the defaults caught",
            9_000: "all the test clients",
            0.8104: "the accuracy",
            0.3577: "the F1",
        },
        working='answer = metrics.recall_score(happened, forecast, pos_label="default")',
        mistakes=[
            Mistake(
                "wrong-positive-class",
                6_819 / 7_009,
                f"{_UNMENDED} Make default the positive class.",
            ),
            Mistake(
                "one-minus-recall",
                190 / 7_009,
                "One minus the report's figure is the share of payers who are flagged. Defaulters"
                " are different rows.",
            ),
            Mistake(
                "precision-for-recall",
                475 / 665,
                "That is the precision for defaults. Put the truth first, and ask for recall.",
            ),
            Mistake(
                "divided-by-all",
                475 / 9_000,
                "That divides the catches by all the clients. Divide by those who defaulted.",
            ),
            Mistake(
                "other-threshold",
                0.5349,
                "That is at report 6's threshold. Keep this report's forecast.",
            ),
            Mistake(
                "arguments-swapped",
                0.8181,
                "Swapping truth and forecast does not change which class is positive.",
            ),
        ],
        hints=[
            "You do not need the encoder.",
            'Pass the words themselves, with `pos_label="default"`.',
        ],
        reasoning="It catches 475 of 1,991 defaults, a recall of 0.24.",
    ),
    Choice(
        id="report_5_flaw",
        answer="mix",
        wrong={
            "order": (
                "A random draw would be better practice. Try one, of the same size: the precision"
                " is about as high."
            ),
            "noise": (
                "There is some noise, but a larger test built this way would be just as misleading."
            ),
        },
        hints=[
            "What is the prevalence in this test?",
            "What does precision do when the prevalence falls?",
        ],
        reasoning=(
            "Half of this test is bad loans, against one in twenty in real life. Most of the false"
            " alarms were removed with the good loans."
        ),
    ),
    Number(
        id="report_5_mended",
        answer=65 / (65 + 316),
        decimals=2,
        formula="65 / (65 + 316)",
        figures={
            381: "all the loans flagged at 0.1",
            65: "the bad loans caught",
            316: "the good loans flagged",
            2_958: "all the test loans",
            155 / 2_958: "the prevalence",
            0.131: "the average precision, over all thresholds",
            0.863: "the accuracy",
        },
        working="""
            y_true, y_score = data.load_scores("loans")
            answer = metrics.precision_score(y_true, y_score >= 0.1)
        """,
        mistakes=[
            Mistake("still-balanced", 0.8125, f"{_UNMENDED} Put the other good loans back."),
            Mistake(
                "recall-for-precision",
                65 / 155,
                "That is the recall, which the mix does not affect. They asked about the alarms.",
            ),
            Mistake(
                "scaled-by-prevalence",
                0.81 * 155 / 2_958,
                "Precision does not scale with the prevalence so simply. Measure it on all the test"
                " loans.",
            ),
            Mistake(
                "other-threshold",
                0,
                "That is the precision at 0.5. Keep the report's threshold, 0.1.",
            ),
        ],
        hints=["Keep the threshold of 0.1.", "Use all the test rows."],
        reasoning="On the real mix, 65 of 381 alarms are real: 0.17.",
    ),
    Choice(
        id="report_6_flaw",
        answer="rates",
        wrong={
            "refit": (
                "That is still one overall rate. It can stay almost the same while the rates of"
                " the age groups change a lot."
            ),
            "ranking": (
                "Two groups can have the same AUC while all of one group's scores are higher. At"
                " one threshold, that group gets more false alarms."
            ),
        },
        hints=[
            "The claim is about one kind of mistake. Which?",
            "Which figure measures that mistake, at the threshold in use?",
        ],
        reasoning=(
            "One overall rate is an average. It could come from equal treatment, or from very"
            " unequal treatment. Only the same rate, group by group, can tell them apart."
        ),
    ),
    Number(
        id="report_6_mended",
        asked_with="25",
        answer=253 / 859,
        decimals=2,
        formula="253 / 859",
        figures={
            859: "the young clients who paid",
            253: "those of them who were flagged",
            1_160: "all the young clients",
            7_009: "the payers of all ages",
        },
        working="""
            young_payers = (test_clients["age"] <= 25) & (test_defaulted == 0)
            answer = (card_score[young_payers] >= 0.25).mean()
        """,
        mistakes=[
            Mistake("boundary-left-out", 0.316, "That leaves out those aged exactly 25. Use `<=`."),
            Mistake("all-ages", 0.168, f"{_UNMENDED} Keep only the clients aged 25 or under."),
            Mistake(
                "defaulters-included",
                0.398,
                "That is the share of all young clients who are flagged. FPR looks only at those"
                " who paid.",
            ),
            Mistake(
                "divided-by-all",
                0.218,
                "That divides by all the young clients. Divide by those who paid.",
            ),
            Mistake(
                "one-minus-precision",
                0.548,
                "That divides by the young clients who were flagged. Divide by those who paid.",
            ),
            Mistake(
                "other-threshold", 0.0501, "That is at a threshold of 0.5. The report used 0.25."
            ),
            Mistake(
                "recall-for-fpr",
                0.6944,
                "That is the share of young defaulters flagged, the recall. FPR is about those who"
                " paid.",
            ),
            Mistake("other-group", 0.1506, "That is the rate for the older clients."),
        ],
        hints=[
            "Make a mask of clients who are 25 or under and did not default.",
            "What share of them have a score of at least 0.25?",
        ],
        reasoning=(
            "Nearly three in ten young clients who go on to pay are flagged, far more than the"
            " overall figure suggests."
        ),
    ),
]

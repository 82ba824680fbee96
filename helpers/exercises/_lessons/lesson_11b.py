from typing import Any

import numpy as np

from .._kinds import Choice, Code, Mistake, Step


def count_blocking(y_true: Any, y_pred: Any) -> Any:
    called_quick = (y_pred == "very fast") | (y_pred == "fast")
    return ((y_true == "long") & called_quick).sum()


EXERCISES = [
    Step(
        id="jobs_split",
        inspector="jobs:split",
        hints=[
            "The label is `duration`. Everything else is a feature, text included.",
            "`stratify` works for any number of classes, and for labels that are words.",
        ],
        working="""
            from sklearn.model_selection import train_test_split

            jobs = pd.read_csv(data.path("jobs"))
            X, y = jobs.drop(columns="duration"), jobs["duration"]
            print(y.value_counts())
            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=0.3, stratify=y, random_state=42
            )
        """,
        reasoning="The long jobs are the rarest, so their results will be the least certain.",
    ),
    Step(
        id="jobs_pipeline",
        asked_with="1000",
        inspector="jobs:pipeline",
        hints=[
            "The text columns are `protocol` and `day`. The other five are numbers.",
            "The column transformer takes the scaler's place as the pipeline's first step.",
            'Copy the pipeline for the toy table, and change `["day"]` to your two text columns.',
        ],
        working="""
            from sklearn.compose import make_column_transformer
            from sklearn.linear_model import LogisticRegression
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import OneHotEncoder, StandardScaler

            prepare = make_column_transformer(
                (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["protocol", "day"]),
                remainder=StandardScaler(),
            )
            model = make_pipeline(prepare, LogisticRegression(max_iter=1000))
        """,
        reasoning=(
            "With the encoding inside the pipeline, every fold learns it separately, and whoever"
            " uses the model can pass in a plain table."
        ),
    ),
    Step(
        id="jobs_cross_validation",
        inspector="jobs:cross_validation",
        hints=[
            "`cross_validate` takes the model and the training rows, and fits copies by itself.",
            'The two names for `scoring` are `"accuracy"` and `"f1_macro"`.',
        ],
        working="""
            from sklearn.model_selection import cross_validate

            results = cross_validate(model, X_train, y_train, scoring=["accuracy", "f1_macro"])
            for key in ["test_accuracy", "test_f1_macro"]:
                print(f"{key}: {results[key].mean():.2f}")
        """,
        reasoning="When macro F1 is far below accuracy, the model is failing on a small class.",
    ),
    Step(
        id="jobs_rival",
        inspector="jobs:rival",
        hints=[
            "The rival needs the same preparation. Only the pipeline's last step changes.",
            "Cross-validate it on the same rows, with the same `scoring`.",
        ],
        working="""
            from sklearn.ensemble import HistGradientBoostingClassifier
            from sklearn.model_selection import cross_validate
            from sklearn.pipeline import make_pipeline

            rival = make_pipeline(prepare, HistGradientBoostingClassifier(random_state=0))
            rival_results = cross_validate(
                rival, X_train, y_train, scoring=["accuracy", "f1_macro"]
            )
        """,
        reasoning="Both models met the same folds, so this is a fair comparison.",
    ),
    Choice(
        id="meets_the_wish",
        answer="boosting",
        wrong={
            "logistic": (
                "Read down its recall column. Is the recall of moderate jobs above one half?"
            ),
            "both": (
                "Both have an accuracy above one half. But read each kind's recall, one by one."
            ),
            "neither": "One of them has a recall above one half for all four kinds.",
        },
        hints=[
            "`cross_val_predict(model, X_train, y_train)` gives a class for each training row. It"
            " is in `sklearn.model_selection`.",
            "Give `y_train` and those predictions to `classification_report`, from "
            "`sklearn.metrics`. Find the lowest recall.",
        ],
        reasoning="Her wish is about the worst kind, so the lowest recall decides, and no average.",
    ),
    Step(
        id="jobs_winner",
        inspector="jobs:winner",
        hints=[
            "The winner is the one with the higher macro F1.",
            "`cross_validate` fitted only copies. Your own pipeline still needs its `fit`.",
        ],
        working="""
            best = rival.fit(X_train, y_train)
        """,
        reasoning="The folds made the choice and the test rows did not, so a result on the test"
        " rows is fair.",
    ),
    Step(
        id="jobs_heatmap",
        inspector="jobs:heatmap",
        hints=[
            "`ConfusionMatrixDisplay.from_predictions` takes the truth and the predictions.",
            'It also takes `normalize="true"`, and `labels=` for the order of the classes.',
        ],
        working="""
            from sklearn.metrics import ConfusionMatrixDisplay

            speeds = ["very fast", "fast", "moderate", "long"]
            y_pred = best.predict(X_test)
            picture = ConfusionMatrixDisplay.from_predictions(
                y_test, y_pred, labels=speeds, normalize="true", cmap="Purples"
            )
            plt.title("Most mistakes are in a neighbouring class")
            plt.show()
        """,
        figure="A four by four heatmap with a dark diagonal, which is palest for moderate jobs.",
        reasoning="The diagonal holds each class's recall, but does not show how few rows a class"
        " may have.",
    ),
    Code(
        id="count_blocking",
        answer=count_blocking,
        cases=[
            (["long", "long", "fast"], ["fast", "long", "fast"]),
            (["long", "long", "very fast"], ["very fast", "fast", "long"]),
            (["long", "long", "moderate", "fast"], ["moderate", "fast", "fast", "very fast"]),
            (["fast", "very fast", "long"], ["long", "long", "moderate"]),
        ],
        mistakes=[
            Mistake(
                "condition-reversed",
                lambda y, p: count_blocking(p, y),
                "You counted the quick jobs that are predicted as long. They block nothing.",
            ),
            Mistake(
                "all-the-misses",
                lambda y, p: ((y == "long") & (p != "long")).sum(),
                "You also counted long jobs in the moderate queue, which is not a quick one.",
            ),
            Mistake(
                "or-without-brackets",
                lambda y, p: ((y == "long") & (p == "very fast") | (p == "fast")).sum(),
                "You counted every job that is predicted as fast. Python does `&` before `|`, so"
                " put round brackets around the two masks that `|` joins.",
            ),
            Mistake(
                "truth-ignored",
                lambda y, p: np.isin(p, ["very fast", "fast"]).sum(),
                "You counted every job in a quick queue. Keep only those that are really long.",
            ),
        ],
        hints=[
            'A job is in a quick queue where `(y_pred == "very fast") | (y_pred == "fast")`.',
            'Give that mask a name. Join it to `y_true == "long"` with `&`, and take the `.sum()`.',
        ],
        reasoning="An average such as macro F1 does not know which mistake does most harm.",
    ),
    Step(
        id="jobs_blocking_interval",
        asked_with="95%",
        inspector="jobs:blocking_interval",
        hints=[
            "`binomtest` takes your count, and then the total.",
            'The total is the number of long jobs in the test: `(y_test == "long").sum()`.',
        ],
        working="""
            from scipy.stats import binomtest

            n_blocking = count_blocking(y_test, y_pred)
            n_long = (y_test == "long").sum()
            ends = binomtest(n_blocking, n_long).proportion_ci(method="wilson")
        """,
        reasoning="There are few long jobs, so the interval is wide.",
    ),
    Choice(
        id="who_can_promise",
        asked_with="15% 2 40 5% 44 400 11% 9 100 9%",
        answer="south",
        wrong={
            "north": (
                "That is the lowest share, but it comes from very few jobs. Find its interval."
            ),
            "west": "That share is under the limit. But is the high end of its interval?",
        },
        hints=[
            "Give each team's count and total to `binomtest`, and find its interval.",
            "A promise needs the whole interval to be under the limit.",
        ],
        reasoning=(
            "The team with the worst result is the only one with enough long jobs to be sure."
        ),
    ),
    Step(
        id="jobs_intervals",
        asked_with="95%",
        inspector="jobs:intervals",
        hints=[
            "For one class, count its test rows, and how many of those were predicted as it.",
            "Loop over the classes, and store each result as `intervals[kind] = (low, high)`.",
        ],
        working="""
            from scipy.stats import binomtest

            intervals = {}
            for kind in ["very fast", "fast", "moderate", "long"]:
                found = y_pred[y_test == kind] == kind
                low, high = binomtest(found.sum(), len(found)).proportion_ci(method="wilson")
                intervals[kind] = (low, high)
        """,
        reasoning="The fewer rows a class has, the less its recall can be trusted.",
    ),
    Step(
        id="jobs_mistakes",
        inspector="jobs:confident_mistakes",
        hints=[
            "`X_test.assign(truth=y_test)` is a copy of the table with one more column. Add the"
            " predictions and the confidence in the same way.",
            "Keep the rows where the truth and the prediction differ. Then use `nlargest`.",
        ],
        working="""
            jobs_read = X_test.assign(truth=y_test, predicted=best.predict(X_test))
            jobs_read["confidence"] = best.predict_proba(X_test).max(axis=1)
            wrong = jobs_read[jobs_read["truth"] != jobs_read["predicted"]]
            mistakes = wrong.nlargest(10, "confidence")
            print(mistakes.round(2).to_string())
        """,
        reasoning="A model can be very confident and still wrong.",
    ),
]

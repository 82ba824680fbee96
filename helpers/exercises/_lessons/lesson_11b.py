import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Step


def lowest_recall(y_true: Array, y_pred: Array) -> float:
    recalls = []
    for kind in set(y_true):
        total = (y_true == kind).sum()
        count = ((y_true == kind) & (y_pred == kind)).sum()
        recalls.append(count / total)
    return float(min(recalls))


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
    Code(
        id="lowest_recall",
        answer=lowest_recall,
        cases=[
            (["fast", "fast", "long", "long"], ["fast", "fast", "fast", "long"]),
            (["fast", "fast", "fast", "fast", "long"], ["fast", "long", "fast", "fast", "long"]),
            (
                ["fast", "moderate", "moderate", "moderate", "long", "long"],
                ["fast", "fast", "long", "moderate", "long", "long"],
            ),
            (["fast", "fast", "long"], ["fast", "fast", "fast"]),
        ],
        mistakes=[
            Mistake(
                "precision-for-recall",
                lambda y, p: lowest_recall(p, y),
                "That is the lowest precision. Divide by the jobs that really are of that kind.",
            ),
            Mistake(
                "mean-for-lowest",
                lambda y, p: np.mean([np.mean(p[y == kind] == kind) for kind in set(y)]),
                "That is the mean of the recalls. Her condition is about the lowest one.",
            ),
            Mistake(
                "accuracy-for-recall",
                lambda y, p: np.mean(y == p),
                "That is the accuracy. Find a recall for each kind, and return the lowest.",
            ),
        ],
        hints=[
            "Start with an empty list. For each kind, append its count divided by its total.",
            "After the loop, return `min` of the list.",
        ],
        reasoning="Her condition is now one number, which must be above one half.",
    ),
    Step(
        id="jobs_cross_validation",
        inspector="jobs:cross_validation",
        hints=[
            "`cross_validate` takes the model and the training rows, and fits copies by itself.",
            "Pass `scoring=three_metrics`. The result is a dictionary, so print its keys.",
        ],
        working="""
            from sklearn.metrics import make_scorer
            from sklearn.model_selection import cross_validate

            three_metrics = {"accuracy": "accuracy", "f1_macro": "f1_macro"}
            three_metrics["lowest_recall"] = make_scorer(lowest_recall)
            results = cross_validate(model, X_train, y_train, scoring=three_metrics)
            print(pd.DataFrame(results).filter(like="test_").mean().round(2))
        """,
        reasoning="When macro F1 is far below accuracy, a small class is usually failing.",
    ),
    Choice(
        id="weakest_kind",
        answer="moderate",
        wrong={
            "long": (
                "Long jobs are the rarest, and many are missed. But one kind has a lower recall."
            ),
            "fast": "Some of those are missed, but two kinds have a lower recall.",
        },
        hints=[
            "`cross_val_predict(model, X_train, y_train)` gives a class for each training row.",
            "Give `y_train` and those predictions to `classification_report`. Read down the"
            " recall column.",
        ],
        reasoning="The hardest kind need not be the rarest.",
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
            rival_results = cross_validate(rival, X_train, y_train, scoring=three_metrics)
            print(rival_results["test_lowest_recall"].round(2))
        """,
        reasoning="Both models met the same folds, so this is a fair comparison.",
    ),
    Step(
        id="jobs_winner",
        inspector="jobs:winner",
        hints=[
            "The winner is the one whose lowest recall is above one half.",
            "`cross_validate` fitted only copies. Your own pipeline still needs its `fit`.",
        ],
        working="""
            best = rival.fit(X_train, y_train)
        """,
        reasoning="The folds made the choice and the test rows did not. So choosing a winner"
        " cannot make the test result look too good.",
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
            plt.show()
        """,
        figure="A four by four heatmap with a dark diagonal, which is palest for moderate jobs.",
        reasoning="The diagonal holds each class's recall, but does not show how few rows a class"
        " may have.",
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
        id="jobs_new_batches",
        asked_with="5",
        inspector="jobs:new_batches",
        hints=[
            "Begin with `from sklearn.model_selection import GroupKFold`.",
            "Copy the line that made `rival_results`, and add the three new arguments.",
        ],
        working="""
            from sklearn.model_selection import GroupKFold, cross_validate

            def batches_of(X):
                return X["protocol"] + X["day"] + X["hour"].astype(int).astype(str)

            batch_results = cross_validate(
                rival, X_train, y_train, scoring=three_metrics,
                cv=GroupKFold(5), groups=batches_of(X_train), return_indices=True,
            )
        """,
        reasoning="The model is the same. Only the test has become more like its real work.",
    ),
    Choice(
        id="use_try_or_refuse",
        answer="try",
        wrong={
            "use": (
                "The test said that, but it had seen its batches. On new batches, is every interval"
                " clearly above her line, so that other folds could not change your answer?"
            ),
            "refuse": (
                "That is for an interval that is wholly below her line. We have not shown that the"
                " model passes, but we have not shown that it fails."
            ),
        },
        hints=[
            "Which of the two results is more like next month's work?",
            "Compare its lowest interval with the picture of three answers.",
        ],
        reasoning=(
            "It may pass, but one interval reaches her line. A trial will give us many"
            " more new batches, and so a narrower interval. Meanwhile, you can try to improve"
            " the model."
        ),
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

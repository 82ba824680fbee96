import numpy as np

from helpers._inputs import Array

from .._kinds import Code, Mistake, Step


def knn_scores(X_train: Array, y_train: Array, X_new: Array, k: int) -> Array:
    scores = []
    for row in X_new:
        distances = np.sqrt(((X_train - row) ** 2).sum(axis=1))
        scores.append(y_train[np.argsort(distances)[:k]].mean())
    return np.array(scores)


def _vote(distances: Array, y_train: Array, k: int, skip: int = 0) -> Array:
    return np.asarray(y_train[np.argsort(distances)[:, skip : skip + k]].mean(axis=1))


def _gaps(X_train: Array, X_new: Array) -> Array:
    return np.asarray(X_new[:, None] - X_train)


def _squares(X_train: Array, X_new: Array) -> Array:
    return np.asarray((_gaps(X_train, X_new) ** 2).sum(axis=2))


# No two training rows are equally far from a new one, so every right method agrees.
_PAST = [[0.0, 0.0], [3.0, 3.1], [5.0, 0.2], [1.1, 6.0], [-2.0, 2.3], [7.0, 7.5], [4.2, -3.0]]
_LABELS = [0, 1, 0, 1, 1, 0, 0]
_NEW = [[0.5, 0.1], [5.1, 5.0], [2.0, -1.0], [-1.0, 4.4], [4.9, 2.0], [2.6, 0.6]]

EXERCISES = [
    Step(
        id="credit_split",
        inspector="credit:split",
        hints=[
            "Keep every row, and leave the empty cells empty.",
            'Make the label yourself, with bad as 1: `(credit["status"] == "bad").astype(int)`.',
        ],
        working="""
            from sklearn.model_selection import train_test_split

            credit = pd.read_csv(data.path("credit"))
            X, y = credit.drop(columns="status"), (credit["status"] == "bad").astype(int)
            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=0.3, stratify=y, random_state=42
            )
        """,
        reasoning="The empty cells are still there, as they will be in future rows.",
    ),
    Step(
        id="credit_training_gaps",
        inspector="credit:training_gaps",
        hints=[
            '`X_train["income"].isna()` is a mask of the rows with no income.',
            "Use that mask on `y_train`, and take the mean.",
        ],
        working="""
            share_bad = y_train[X_train["income"].isna()].mean()
        """,
        reasoning=(
            "`dropna` would delete some of the riskiest borrowers, and more like them will apply"
            " tomorrow."
        ),
    ),
    Step(
        id="credit_model",
        inspector="credit:pipeline",
        hints=[
            "Every number column needs two steps, filling and scaling. A small pipeline can stand"
            " wherever one step can.",
            "`job`, `home` and `records` are text. `OneHotEncoder` treats an empty cell as one"
            " more word.",
            "Send each kind of column to its own steps, and put the classifier after that.",
        ],
        working="""
            from sklearn.compose import make_column_transformer
            from sklearn.impute import SimpleImputer
            from sklearn.linear_model import LogisticRegression
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import OneHotEncoder, StandardScaler

            fill = SimpleImputer(strategy="median", add_indicator=True)
            prepare = make_column_transformer(
                (OneHotEncoder(handle_unknown="ignore"), ["job", "home", "records"]),
                remainder=make_pipeline(fill, StandardScaler()),
            )
            logistic = make_pipeline(prepare, LogisticRegression())
        """,
        reasoning="Whatever fills the empty cells is learnt in `fit`, from training rows alone.",
    ),
    Step(
        id="credit_search",
        inspector="credit:search",
        hints=[
            "KNN needs the same preparation as your first model. `logistic[:-1]` is a pipeline"
            " without its last step.",
            'In a pipeline, K is called `"kneighborsclassifier__n_neighbors"`. Try values that'
            " grow by two or three times, into the hundreds.",
            'Aim the search at the ranking, with `scoring="roc_auc"`.',
        ],
        working="""
            from sklearn.model_selection import GridSearchCV
            from sklearn.neighbors import KNeighborsClassifier
            from sklearn.pipeline import make_pipeline

            knn = make_pipeline(logistic[:-1], KNeighborsClassifier())  # the same steps
            grid = {"kneighborsclassifier__n_neighbors": [5, 15, 51, 151, 451, 1351]}
            search = GridSearchCV(knn, grid, scoring="roc_auc").fit(X_train, y_train)
            print(search.cv_results_["mean_test_score"].round(2))
        """,
        reasoning="Where several values score about the same, the exact K matters little.",
    ),
    Step(
        id="credit_comparison",
        asked_with="95% 1,000",
        inspector="credit:comparison",
        hints=[
            "`cross_val_predict` gives each model's scores. The tuned KNN is"
            " `search.best_estimator_`.",
            "Draw row numbers with replacement, score both models on those same rows, and keep the"
            " difference. Repeat, and take the quantiles 0.025 and 0.975.",
            "Row numbers pick by position only from an array, so use `y_train.to_numpy()`.",
        ],
        working="""
            from sklearn.metrics import roc_auc_score
            from sklearn.model_selection import cross_val_predict


            def out_of_fold(model):
                return cross_val_predict(model, X_train, y_train, method="predict_proba")[:, 1]


            logistic_score, knn_score = out_of_fold(logistic), out_of_fold(search.best_estimator_)
            truth, rng, gaps = y_train.to_numpy(), np.random.default_rng(0), []
            for _ in range(1000):
                rows = rng.integers(len(truth), size=len(truth))
                logistic_auc = roc_auc_score(truth[rows], logistic_score[rows])
                gaps.append(logistic_auc - roc_auc_score(truth[rows], knn_score[rows]))
            gap = np.quantile(gaps, [0.025, 0.975])

            fig, ax = plt.subplots(figsize=(6, 3.5))
            ax.hist(gaps, bins=25, color="indigo")
            ax.axvline(0, color="grey", linestyle="--")
            ax.set_xlabel("AUC of logistic regression minus AUC of KNN")
            ax.set_ylabel("Resamples")
            ax.set_title("The gap stays above zero")
            plt.show()
        """,
        figure="A histogram of paired differences in AUC, lying to the right of a line at zero.",
        reasoning="These rows also chose K, so the comparison favours KNN a little.",
    ),
    Step(
        id="credit_test",
        inspector="credit:final",
        hints=[
            "Choose from the comparison, and fit that model on all the training rows.",
            "`roc_auc_score` takes the test labels, and the scores for the bad class.",
        ],
        working="""
            from sklearn.metrics import roc_auc_score

            chosen = logistic.fit(X_train, y_train)
            test_auc = roc_auc_score(y_test, chosen.predict_proba(X_test)[:, 1])
        """,
        reasoning=(
            "The check cannot see how you chose. If the test rows had no part in it, that is the"
            " figure to report."
        ),
    ),
    Code(
        id="knn_scores",
        answer=knn_scores,
        cases=[
            (_PAST[:3], _LABELS[:3], _NEW[:2], 1),
            (_PAST[:5], _LABELS[:5], _NEW[:3], 3),
            *((_PAST, _LABELS, _NEW, k) for k in (1, 2, 3, 5)),
            ([[*row, 2.5 * i] for i, row in enumerate(_PAST)], _LABELS, [[1.0, 1.0, 14.0]] * 2, 3),
        ],
        mistakes=[
            Mistake(
                "hard-labels",
                lambda X, y, new, k: knn_scores(X, y, new, k) > 0.5,
                "That is the winner of each vote. Return the share of the vote.",
            ),
            Mistake(
                "hard-labels",
                lambda X, y, new, k: knn_scores(X, y, new, k) >= 0.5,
                "That is the winner of each vote. Return the share of the vote.",
            ),
            Mistake(
                "count-for-share",
                lambda X, y, new, k: knn_scores(X, y, new, k) * k,
                "That is the number of votes. Divide by `k`.",
            ),
            Mistake(
                "farthest-neighbours",
                lambda X, y, new, k: _vote(-_squares(X, new), y, k),
                "You asked the farthest rows. `np.argsort` puts the smallest distance first.",
            ),
            Mistake(
                "nearest-skipped",
                lambda X, y, new, k: _vote(_squares(X, new), y, k, skip=1),
                "You skip the nearest row. Counting starts at 0, so take `[:k]`.",
            ),
            Mistake(
                "gaps-not-squared",
                lambda X, y, new, k: _vote(np.abs(_gaps(X, new)).sum(axis=2), y, k),
                "You add up the sizes of the gaps. Square each gap, add, and then take the root.",
            ),
            Mistake(
                "summed-before-squaring",
                lambda X, y, new, k: _vote(_gaps(X, new).sum(axis=2) ** 2, y, k),
                "You add the gaps before squaring, so they can cancel. Square each one first.",
            ),
            Mistake(
                "k-ignored",
                lambda X, y, new, k: knn_scores(X, y, new, 5),
                "You always ask five neighbours. Ask `k` of them.",
            ),
        ],
        hints=[
            "Take one new row at a time. `X_train - row` is its gap from every training row.",
            "Square the gaps, and sum with `axis=1`. `np.argsort` then lists the nearest first.",
            "The score is the mean of the first `k` of those rows' labels.",
        ],
        reasoning=(
            "Every column goes into that sum as it is, so KNN needs them filled, turned into"
            " numbers, and on one scale."
        ),
    ),
]

from .._kinds import Mistake, Number, Step

EXERCISES = [
    Step(
        id="spam_table",
        asked_with="2012",
        inspector="spam:table",
        hints=[
            '`data.path("emails")` is only the file\'s address. Something has to read it.',
            "Pass that address to `pd.read_csv`, and keep the result as `emails`.",
        ],
        working="""
            emails = pd.read_csv(data.path("emails"))
            print(emails.head(3).T)  # turned on its side, to fit
        """,
        reasoning="Each row is an email, and the last column, `spam`, is the label.",
    ),
    Number(
        id="spam_share",
        asked_with="1 0",
        answer=367 / 3_921,
        decimals=3,
        formula="367 / 3_921",
        figures={
            367: "the spam",
            3_921: "all the emails",
            3_554: "the real emails",
            3_921 * 21: "the cells of the table, which `.size` counts",
            21: "the columns",
            1 / 3: "the share of late parcels in the toy table",
        },
        mistakes=[
            Mistake(
                "wrong-positive-class",
                3_554 / 3_921,
                "That is the share of real emails. Spam has the label 1.",
            ),
            Mistake(
                "count-for-share", 367, "That is the number of spam emails. Divide by all emails."
            ),
            Mistake(
                "ratio-of-classes",
                367 / 3_554,
                "That is spam divided by real emails. Divide by all the emails.",
            ),
        ],
        hints=[
            '`emails["spam"]` is the column of labels. Count its values.',
            "Divide the count of 1s by the number of rows, or take the column's `.mean()`.",
        ],
        working="""
            print(emails["spam"].value_counts())
            answer = emails["spam"].mean()
        """,
        reasoning=(
            "367 of 3,921 emails are spam, a prevalence of 0.094. Keep that in mind when you see"
            " an accuracy."
        ),
    ),
    Number(
        id="spam_duplicates",
        answer=5,
        decimals=None,
        figures={3_921: "all the emails", 3_916: "the rows that are left without the repeats"},
        mistakes=[
            Mistake(
                "empty-cells-counted",
                0,
                "That is the number of empty cells. Count the repeated rows, with `duplicated`.",
            ),
            Mistake(
                "originals-counted",
                8,
                "That counts the first copy of each row too. Count only the later copies.",
            ),
            Mistake(
                "columns-left-out",
                113,
                "That compares only the columns of numbers. Use the whole table.",
            ),
        ],
        hints=[
            "`emails.duplicated()` is a mask. It is `True` where a row repeats an earlier row.",
            "A mask's `.sum()` counts its rows.",
        ],
        working="""
            print(list(emails.select_dtypes("number").columns))
            print(emails.isna().sum().sum(), "empty cells")
            print(emails.describe().loc[["min", "max"]].T)
            answer = emails.duplicated().sum()
        """,
        reasoning="Five rows are exact repeats of an earlier row.",
    ),
    Step(
        id="spam_columns",
        inspector="spam:columns",
        hints=[
            '`y` is one column: `emails["spam"]`.',
            "`X` is the table less four columns: the label, and the three that hold text.",
            "`drop(columns=[...])` returns a new table, so keep what it returns.",
        ],
        working="""
            X = emails.drop(columns=["spam", "sent_at", "says_winner", "largest_number"])
            y = emails["spam"]
        """,
        reasoning="`X` holds what is known when an email arrives, and `y` what we want to know.",
    ),
    Step(
        id="spam_split",
        inspector="spam:split",
        hints=[
            "One call to `train_test_split` takes `X` and `y`, and returns all four parts.",
            "It needs `test_size`, `stratify=y` and a `random_state` of your choice.",
        ],
        working="""
            from sklearn.model_selection import train_test_split

            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=0.3, stratify=y, random_state=42
            )
        """,
        reasoning="From here on, nothing may learn from the test rows.",
    ),
    Step(
        id="spam_baseline",
        inspector="spam:baseline",
        hints=[
            "Make a `DummyClassifier()`, and fit it on the training rows.",
            "Its accuracy is the share of its predictions for `X_test` that equal `y_test`.",
        ],
        working="""
            from sklearn.dummy import DummyClassifier
            from sklearn.metrics import accuracy_score

            dummy = DummyClassifier().fit(X_train, y_train)
            baseline_accuracy = accuracy_score(y_test, dummy.predict(X_test))
        """,
        reasoning="That much comes free. A model earns credit only for what it adds.",
    ),
    Step(
        id="spam_model",
        inspector="spam:fitted_filter",
        hints=[
            "`make_pipeline` takes the steps in order: the scaler, then the classifier.",
            "Call `fit` on the pipeline, with `X_train` and `y_train`.",
        ],
        working="""
            from sklearn.linear_model import LogisticRegression
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import StandardScaler

            model = make_pipeline(StandardScaler(), LogisticRegression())
            model.fit(X_train, y_train)
        """,
        reasoning="Those two figures cannot tell you how much spam it stops. The next step can.",
    ),
    Step(
        id="spam_matrix",
        inspector="spam:matrix",
        hints=[
            "First get the predictions: `model.predict(X_test)`.",
            "`confusion_matrix` takes the truth first. Give its result to `ConfusionMatrixDisplay`,"
            " and call `.plot()`.",
        ],
        working="""
            from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix

            matrix = confusion_matrix(y_test, model.predict(X_test))
            picture = ConfusionMatrixDisplay(matrix, display_labels=["real", "spam"])
            picture.plot(cmap="Purples", colorbar=False)
            plt.title("Most of the spam gets through")
            plt.show()
        """,
        figure="A two by two matrix. In the row for spam, far more are missed than caught.",
        reasoning="The spam is one small row of the matrix, which accuracy hardly sees.",
    ),
    Step(
        id="spam_recall",
        inspector="spam:recall",
        hints=[
            "Print `classification_report`, with the truth first and the predictions second.",
            "Spam is the line that starts with 1. Read across to the column headed recall.",
        ],
        working="""
            from sklearn.metrics import classification_report, recall_score

            y_pred = model.predict(X_test)
            print(classification_report(y_test, y_pred))
            spam_recall = recall_score(y_test, y_pred)
        """,
        reasoning="That is the figure that the owner of the inbox would feel.",
    ),
]

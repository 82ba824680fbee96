from .._kinds import Step

EXERCISES = [
    Step(
        id="crash_decision",
        asked_with="0 1 1 2002 2002 1,000",
        inspector="crashes:decision",
        hints=[
            "Go through the columns, and ask of each: would a dispatcher know this, seconds after"
            " the crash? Is it a fact about the crash at all?",
            "Write a function for the cost on the road, in which each row counts as"
            " `sampling_weight` people. First use it on three simple rules: flag nobody, flag"
            " everybody, and one column.",
            "Fit a pipeline on the first years, and find the threshold that costs least on the"
            " later ones. A split by year also keeps two people in one car together.",
            "Your function picks its columns from `table`, scores them with the fitted model, and"
            " compares with your threshold.",
        ],
        working="""
            from sklearn.compose import make_column_transformer
            from sklearn.impute import SimpleImputer
            from sklearn.linear_model import LogisticRegression
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import OneHotEncoder, StandardScaler

            crashes = pd.read_csv(data.path("crashes"))
            text = ["impact_speed", "airbag", "seat", "sex"]
            features = [*text, "frontal", "belted", "age", "model_year"]  # all known at once
            early, late = crashes[crashes["year"] <= 1999], crashes[crashes["year"] > 1999]

            prepare = make_column_transformer(
                (OneHotEncoder(handle_unknown="ignore"), text),
                remainder=make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
            )
            model = make_pipeline(prepare, LogisticRegression(max_iter=1000))
            model.fit(early[features], early["died"])
            valid_score = model.predict_proba(late[features])[:, 1]
            died, weights = late["died"] == 1, late["sampling_weight"]
            on_the_road = np.average(died, weights=weights)
            print(f"{died.mean():.1%} of these rows died, and {on_the_road:.1%} by weight.")


            def cost(flagged):  # for each 1,000 people on the road
                each_row = 1 * (flagged & ~died) + 20 * (~flagged & died)
                return 1000 * np.average(each_row, weights=weights)


            candidates = np.arange(2, 51) / 100
            costs = [cost(valid_score >= candidate) for candidate in candidates]
            threshold = candidates[np.argmin(costs)]
            by_speed = cost(late["impact_speed"] == "55+ km/h")
            print(f"In 2000 and 2001, a threshold of {threshold} costs {min(costs):.0f}.")
            print(f"Going by speed alone costs {by_speed:.0f}.")

            fig, ax = plt.subplots(figsize=(6, 3.5))
            ax.plot(candidates, costs, color="indigo", label="logistic regression")
            ax.axhline(by_speed, color="grey", linestyle="--", label="55 km/h or more")
            ax.set_xlabel("Threshold")
            ax.set_ylabel("Cost for 1,000 people, 2000 and 2001")
            ax.set_title("The model beats speed alone, but not by much")
            ax.legend()
            plt.show()

            model.fit(crashes[features], crashes["died"])


            def crash_decision(table):
                return (model.predict_proba(table[features])[:, 1] >= threshold).astype(int)
        """,
        figure="A cost curve that falls steeply, and dips just below the line of the speed rule.",
        reasoning="Now write the memo.",
    ),
]

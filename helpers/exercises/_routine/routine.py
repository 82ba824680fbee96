"""What your_table.ipynb calls `mine`: after the checks, it chooses, tests and saves."""

import platform
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from sklearn.base import clone

from helpers import metrics
from helpers.language import tr

from .._notebook import say
from .._reading.reader import DATE, NUMBER, TEXT, WORDS
from .._reading.values import WORD
from .._tables.table import listed
from . import aim, result, rows
from .checks import Checks, Stop

ONE_COLUMN = "one column"


class Routine(Checks):
    """Hands out the training rows and the test rows only when nothing is open."""

    word_pattern = rf"{WORD}|^\W*$"  # a gap is a word too, since a round may hold nothing else

    def kinds(self, names: list[str]) -> list[list[str]]:
        """Of these features: the numbers, the words, and the free text."""
        kinds = [NUMBER, DATE], [WORDS], [TEXT]
        return [[n for n in names if self.reader.readings[n].kind in each] for each in kinds]

    def training_rows(self) -> tuple[pd.DataFrame, Any]:
        """The features and the 0 or 1 labels. It sets `folds`, `y_valid` and `valid_weights`."""
        self._stop_if_open()
        self._train = self._X.iloc[self._split.train], self._y[self._split.train]
        self.folds, self.test_size = self._split.rounds, len(self._split.test)
        self._aim = aim.Aim(self._settings, self._train[1], self.folds)
        self.y_valid, self.valid_weights = self._aim.y, self._aim.weights
        return self._train

    def best_rule(self, prepare: Callable[..., Any]) -> Any:
        """The best model on one column. `prepare` makes the first step for a list of columns."""
        self._column, self._rival, rule = aim.best_rule(*self._train, self._aim, prepare)
        return clone(rule)

    def choose(self, candidates: Mapping[str, Any], scores: Mapping[str, Any]) -> str:
        """Print how each candidate meets the aim, and name the best. The first wins a tie."""
        if (prefer := self._settings.prefer) not in [None, *candidates]:
            raise Stop(tr("prefer must be None, or one of {names}.").format(names=list(candidates)))
        outcomes = pd.DataFrame({name: self._aim.outcome(scores[name]) for name in candidates}).T
        order, said = outcomes.iloc[:, -1].sort_values(kind="stable").index, []
        if self._table.times is not None and len(self.folds) > 1:
            rounds = pd.DataFrame({name: self._aim.by_round(scores[name]) for name in order}).T
            order = rounds.rank().sum(axis=1).sort_values(kind="stable").index
            said.append(
                tr("""The last columns give `{figure}` for each round, which is one period of time.
                    One unusual period should not decide, so the candidates are ranked in each
                    round. The best average rank wins.""").format(figure=outcomes.columns[-1])
            )
            outcomes = outcomes.join(rounds)
        if self._settings.true_share != "same":
            said.append(tr("The counts are weighted to your true share, and then rounded."))
        self._chosen = prefer or str(order[0])
        self._rival_threshold = self.threshold_for(scores[ONE_COLUMN])
        print(outcomes.to_string(col_space=7, float_format="{:,.0f}".format))
        said.append(
            tr("""The one column is `{column}`. We go on
                with: {candidate}.""").format(column=self._column, candidate=self._chosen)
        )
        say("\n".join(said))
        return self._chosen

    def threshold_for(self, scores: Any) -> float:
        """The threshold that best meets the aim on these out-of-fold scores, in few digits."""
        return self._aim.threshold(scores)

    def open_test(self) -> tuple[pd.DataFrame, pd.Series]:
        """The raw test rows, and their labels as two words. It also sets `for_the_report`."""
        self._stop_if_open()
        table, settings, test = self._table, self._settings, self._split.test
        yes = tr(" or ").join(str(each) for each in table.classes if each in table.positives)
        others = [str(each) for each in table.classes if each not in table.positives]
        no = others[0] if len(others) == 1 else tr("anything else")
        self._weights = rows.weights(self._y[test], settings.true_share)
        self.for_the_report = {
            "pos_label": yes,
            "group": self._split.test_groups,
            "weight": self._weights,
        } | (
            {"max_flagged": f"{100 * settings.budget:g}%"}
            if settings.budget
            else {"cost_fp": 1, "cost_fn": settings.miss}
        )
        truth = pd.Series(np.where(self._y[test], yes, no), name=settings.label)
        return self._raw.iloc[test].drop(columns=settings.label), truth

    def compare_with_rivals(self, model: Any, report: Any) -> None:
        """Say whether the model is better or worse than no model, and than the one column."""
        test, miss = self._split.test, self._settings.miss
        y, flagged = self._y[test], model.predict(self._raw.iloc[test]) == 1
        if not (miss or flagged.any()):
            self._standings = [
                tr("""Against both rivals: cannot tell. The model flags no test row, as happens if
                    more rows share the top score than the budget allows, or if the
                    budget is tiny.""")
            ]
            say(self._standings[0])
            return
        no_model = report.to_dict()["models"][0]["no_model"]
        lead = (np.nan if each is None else each for each in no_model["lead"].values())
        leads = {tr("no model ({rule})").format(rule=tr(no_model["rule"])): metrics.Interval(*lead)}
        if self._chosen != ONE_COLUMN:
            rule, threshold = clone(self._rival).fit(*self._train), self._rival_threshold
            scores = rule.predict_proba(self._X.iloc[test])[:, 1]
            weights = np.ones(len(y)) if self._weights is None else self._weights
            rival = scores >= threshold if miss else result.as_many_as(flagged, scores, weights)
            sampling = {"sample_weight": self._weights, "groups": self._split.test_groups}
            name = tr("the column `{column}` alone").format(column=self._column)
            if not miss:
                name = tr("""the column `{column}` alone, made to
                    flag as many rows""").format(column=self._column)
            leads[name] = (
                metrics.difference_interval("cost", y, rival, flagged, cost_fn=miss, **sampling)
                if miss
                else metrics.difference_interval("precision", y, flagged, rival, **sampling)
            )
        self._standings = [result.standing(*each, bool(miss)) for each in leads.items()]
        say("\n".join([*self._rule_in_words(model), *self._standings]))

    def _rule_in_words(self, model: Any) -> list[str]:
        if self._chosen != ONE_COLUMN or self.reader.readings[self._column].kind == TEXT:
            return []
        X = self._train[0].drop_duplicates(self._column)
        values = result.flagged_values(X[self._column], model[-1].predict(X) == 1)
        if not values:
            return [tr("The rule flags no training row.")]
        return [
            tr("""The rule flags a training row that has one of these in
                `{column}`: {values}.""").format(column=self._column, values=values)
        ]

    def _about(self, model: Any, whole: float, left: pd.Series) -> dict[str, str]:
        settings, threshold = self._settings, model[-1].threshold
        leans = tr(", ").join(f"`{name}` ({ap:.2f})" for name, ap in left.items())
        unvouched = [name for name in left.index if name not in settings.known]
        vouched = [name for name in self.features if name in settings.known]
        unused = [name for name in settings.table if name not in [settings.label, *self.features]]
        name = (
            tr("built on `{column}` alone").format(column=self._column)
            if self._chosen == ONE_COLUMN
            else self._chosen
        )
        chosen = tr("""The model is {name}, chosen by cross-validation on the
            training rows.""").format(name=name)
        if settings.prefer:
            chosen = tr("The model is {name}, chosen by its owner.").format(name=name)
        return {
            tr("Model"): tr("""{chosen} It flags a row whose score is {threshold:g} or more. It was
                fitted with scikit-learn {sklearn} on Python {python}. {rule}""").format(
                chosen=chosen,
                threshold=threshold,
                sklearn=sklearn.__version__,
                python=platform.python_version(),
                rule="".join(self._rule_in_words(model)),
            ),
            tr("Leans on"): (
                tr("""Its average precision on the test rows falls from {whole:.2f} when one of
                    these columns is shuffled: {leans}.""").format(whole=whole, leans=leans)
                if leans
                else tr("No column was found whose shuffling lowers its average precision.")
            )
            + (
                " " + tr("Nobody has vouched for {unvouched}.").format(unvouched=listed(unvouched))
                if unvouched
                else ""
            ),
            tr("Gaps and words"): self._telling or tr("None clearly differs between the classes."),
            tr("Rivals"): " ".join(self._standings),
            tr("Split"): self._split.description,
            tr("Rows"): " ".join(self._verdicts["rows"].message.splitlines()[1:-1]),
            tr("Vouched for"): tr("""The table's owner says that these columns are known in time,
                which no table can show: {vouched}.""").format(vouched=listed(vouched, 100)),
            tr("Left out"): listed(unused, 100) or tr("No column."),
        }

    def _converted(self) -> list[str]:
        """The dates that the model reads, and that were text until the settings converted them."""
        if (before := self._settings.as_read) is None:
            return []
        has_dates = any(each.kind == DATE for each in self.reader.readings.values())
        return [
            name
            for name in [*self.features, *self._settings.time * has_dates]
            if self._raw[name].dtype.kind == "M"
            and (name not in before or before[name].dtype.kind != "M")
        ]

    def save(self, model: Any, report: Any) -> None:
        """Write the model and the report's page, under the name in `save_as`."""
        self._stop_if_open()
        if not (name := self._settings.save_as):
            say(tr('Nothing was saved. To save, add `save_as = "my_model"` to the settings.'))
            return
        names = list(dict.fromkeys([self._column, *self._left.index[:30]]))  # each takes a while
        tested = self._X.iloc[self._split.test], self._y[self._split.test]
        whole, left = result.leaning(model[-1], *tested, names)
        about = self._about(model, whole, left.head(5))
        page = report.to_html({key: text.replace("`", "'") for key, text in about.items()})
        files = {f"{name}.joblib": result.pickled(model), f"{name}.html": page.encode()}
        try:
            result.write({Path(path): content for path, content in files.items()})
        except (ValueError, OSError) as error:
            raise Stop(str(error)) from None
        saved = tr(" and ").join(f"`{each}`" for each in files)
        said = [tr("Saved {files}.").format(files=saved)]
        label, positives = self._settings.label, listed(self._table.positives)
        said.append(
            tr("""In `flags`, 1 stands for a `{label}` of {positive_labels}, and 0
                for any other.""").format(label=label, positive_labels=positives)
        )
        if report.to_dict()["models"][0]["advice"] != "use":
            said.append(tr("The report does not advise using this model yet."))
        if unvouched := [each for each in left.index[:5] if each not in self._settings.known]:
            said.append(
                tr("""This model leans on {unvouched}, which `known_in_time` lacks. The page says
                    so. Add each name there if you will
                    know it in time.""").format(unvouched=listed(unvouched))
            )
        if made := list(dict.fromkeys([*self._made(), *self._converted()])):
            said.append(
                tr("""The settings made or changed {made}. Do the
                    same to new rows.""").format(made=listed(made))
            )
        lines = (
            f'model = joblib.load("{name}.joblib")',
            'flags = model.predict(pd.read_csv("new_rows.csv"))  # '
            + tr("read as you read your table"),
        )
        say("\n".join(said), code="\n".join(["import joblib, pandas as pd", *lines]))

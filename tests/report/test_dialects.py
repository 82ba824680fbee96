"""A random table in a random dialect gives the table's own figures, or a refusal."""

import csv
import io
import random
from dataclasses import dataclass

import pytest

from helpers import metrics
from helpers.report import evaluate_file

LABELS = [("0", "1"), ("0.00", "1.00"), ("FALSE", "TRUE"), ("sim", "não"), ("здоров", "больной")]
TEXTS = ["ok", "late", "a, b; c", '"good', 'bad"', 'said "no"', "two\nlines", "7", "déjà vu"]


@dataclass
class Dialect:
    separator: str
    decimal: str
    ending: str
    encoding: str
    quoting: int | None  # None joins the cells as they are, as a hand-written loop does
    thousands: bool
    row_names: bool
    last_heading_lost: bool
    title: bool

    @classmethod
    def at_random(cls, rng):
        row_names, last_heading_lost = rng.choice([(False, False)] * 4 + [(1, 0), (0, 1)])
        return cls(
            rng.choice(",;\t|"),
            rng.choice(".,"),
            rng.choice(["\n", "\r\n"]),
            rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
            rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL, None]),
            rng.random() < 0.2,
            row_names,
            last_heading_lost,
            rng.random() < 0.2,
        )

    @property
    def is_clear(self):
        doubts = self.thousands, self.row_names, self.last_heading_lost, self.quoting is None
        return not any(doubts)

    def number(self, value):
        text = f"{value:,}" if self.thousands else str(value)
        marks = {ord("."): self.decimal, ord(","): "." if self.decimal == "," else ","}
        return text.translate(marks)

    def written(self, columns):
        header, rows = list(columns), list(zip(*columns.values(), strict=True))
        if self.row_names:
            rows = [(n, *row) for n, row in enumerate(rows, start=1)]
        if self.last_heading_lost:
            rows = [(*row, n % 2) for n, row in enumerate(rows)]
        table = [["March"], []] * self.title + [header, *rows]
        file = io.StringIO(newline="")
        if self.quoting is None:
            file.writelines(self.separator.join(map(str, row)) + self.ending for row in table)
        else:
            style = {"delimiter": self.separator, "lineterminator": self.ending}
            csv.writer(file, quoting=self.quoting, **style).writerows(table)
        return file.getvalue().encode(self.encoding)


def test_the_same_figures_or_a_refusal(tmp_path):
    path = tmp_path / "table.csv"
    for seed in range(400):
        rng = random.Random(seed)
        dialect, size = Dialect.at_random(rng), rng.randint(4, 12)
        no, yes = rng.choice(LABELS[:4] if dialect.encoding == "cp1252" else LABELS)
        truth = rng.sample([0, 1, *rng.choices([0, 1], k=size - 2)], size)
        draw = rng.choice([lambda n: n / 4000, lambda n: n, lambda n: n if n > 999 else n + 0.5])
        scores = [draw(rng.randint(1, 3000)) for _ in truth]
        texts = [each for each in TEXTS if dialect.quoting is not None or "\n" not in each]
        columns = {
            "y": [(no, yes)[each] for each in truth],
            "s": list(map(dialect.number, scores)),
            "id": range(1, size + 1),
            "note": rng.choices(texts, k=size),
        }
        kept = ["y", "s", *rng.sample(["id", "note"], rng.randint(0, 2))]
        rng.shuffle(kept)
        path.write_bytes(dialect.written({name: columns[name] for name in kept}))
        context = seed, path.read_bytes()
        try:
            report = evaluate_file(path, truth="y", score="s", positive=yes).to_dict()
        except ValueError:
            is_not_unicode = dialect.encoding == "cp1252" and not yes.isascii()
            assert is_not_unicode or not dialect.is_clear, context
            continue
        model = report["models"][0]
        assert (report["rows"], report["positives"]) == (size, sum(truth)), context
        if dialect.thousands and any("read as a decimal" in note for note in report["notes"]):
            assert min(scores) > 999  # all are like 1.250, so only their scale is in doubt
            continue
        assert (model["lowest_score"], model["highest_score"]) == (min(scores), max(scores)), (
            context
        )
        auc = metrics.roc_auc_score(truth, scores)
        assert model["metrics"]["roc_auc"]["value"] == pytest.approx(auc), context

"""What learners might type at each step of the labs, once the earlier steps are solved."""

# fmt: off
TOOLS = """
from scipy.stats import binomtest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import *
from sklearn.model_selection import (
    FixedThresholdClassifier, GridSearchCV, GroupKFold, StratifiedKFold, TunedThresholdClassifierCV,
    cross_val_predict, cross_validate, train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, OneHotEncoder, RobustScaler, StandardScaler
from sklearn.svm import LinearSVC
from helpers.metrics import roc_auc_score as fast_auc

def split(X, y, **options):
    return train_test_split(X, y, **{"test_size": 0.25, "stratify": y, "random_state": 1} | options)

def scaled(last):
    return make_pipeline(StandardScaler(), last)

def mixed(last, numbers=StandardScaler(), unknown="ignore"):
    encoder = OneHotEncoder(handle_unknown=unknown, sparse_output=False)
    text = make_column_selector(dtype_exclude="number")
    return make_pipeline(make_column_transformer((encoder, text), remainder=numbers), last)

def filled(last):
    return mixed(last, make_pipeline(SimpleImputer(), StandardScaler()))

def cheapest(y, scores, candidates, miss=5):
    return min(candidates, key=lambda t: ((scores >= t) & (y == 0)).sum() + miss * (y[scores < t]).sum())

def cost(y, flagged):
    return ((flagged == 1) & (y == 0)).sum() + 5 * ((flagged == 0) & (y == 1)).sum()

def label(across, up):
    plt.xlabel(across), plt.ylabel(up)

def wilson(found, total):
    return binomtest(int(found), int(total)).proportion_ci(method="wilson")

def gaps(y, a, b, paired=True, replace=True):
    rng, y = np.random.default_rng(5), np.asarray(y)
    for _ in range(1000 if paired and replace else 100):
        rows, others = (rng.choice(len(y), len(y), replace=replace) for _ in "ab")
        others = rows if paired else others
        yield fast_auc(y[rows], a[rows]) - fast_auc(y[others], b[others])
"""

NEW_BATCHES = "batch_results = cross_validate(model, X_train, y_train, {})"
PARTS = "X_train, X_test, y_train, y_test"
BOTH = "pd.concat([X_train, X_test]), pd.concat([y_train, y_test])"
CREDIT = 'c = pd.read_csv(data.path("credit")); y = c.pop("status"); '
ROC = "def draw_roc(y, s): f, t, _ = roc_curve(y, s); "
PR = "def draw_pr(y, s): p, r, _ = precision_recall_curve(y, s); "
DIAGONAL, LEVEL = "plt.plot([0, 1], [0, 1]); ", "plt.axhline(y.mean()); "
ROC_LABELS, PR_LABELS = 'label("FPR", "TPR")', 'label("Recall", "Precision")'
PRICED = "; lowest_cost = cost(y_train, valid_score >= threshold)"
TUNE = "tuned = TunedThresholdClassifierCV(model, cv=2, thresholds=10, scoring={}).fit(X_train, y_train)"
HEATMAP = "picture = ConfusionMatrixDisplay.from_predictions(y_test, best.predict(X_test), {})"
SPEEDS = '["very fast", "fast", "moderate", "long"]'
SEARCH = 'search = GridSearchCV({}, {{"kneighborsclassifier__n_neighbors": {}}}, cv=2, scoring={}).fit({})'
KNN, TRAIN = "filled(KNeighborsClassifier())", "X_train, y_train"
SCORES = "logistic_score, knn_score = (cross_val_predict(m, X_train, y_train, cv=2, method='predict_proba')[:, 1] for m in (logistic, search.best_estimator_)); "
BOUNDS = "gap = np.quantile(list(gaps(y_train, {})), [0.025, 0.975])"
BALANCED = f'e = emails.groupby("spam").sample(367, random_state=0); {PARTS} = split(X.loc[e.index], e.spam); '
MATRIX = "picture = ConfusionMatrixDisplay.from_estimator(model, X_test, y_test, {})"
STEPS = PR + 'plt.step(r, p, where="post"); ' + LEVEL
RISK = 'c = pd.read_csv(data.path("crashes")); dummies = lambda t: pd.get_dummies(t[["impact_speed", "age", "belted", "frontal"]]); m = scaled(LogisticRegression()).fit(dummies(c), c.died)\n'
READ = "t = X_test.assign(truth=y_test, said=best.predict(X_test), sure=best.predict_proba(X_test).max(axis=1))"
WILSON = "p = best.predict(X_test); intervals = {{k: {} * np.array(binomtest((p[y_test == k] == k).sum(), (y_test == k).sum()).proportion_ci({}, 'wilson')) for k in set(p)}}"

SOUND = [
    ("spam_matrix", MATRIX.format('display_labels=["非垃圾邮件", "垃圾邮件"]') + '; label("预测", "实际")'),
    ("spam_matrix", MATRIX.format('display_labels=["正常", "不正常"]')),
    ("spam_matrix", MATRIX.format('display_labels=["真实正常邮件", "真实垃圾邮件"]')),
    ("draw_pr", STEPS + 'label("查全率", "查准率")'),
    ("draw_pr", STEPS + 'label("召回率", "精度")'),
    ("draw_roc", ROC + "plt.plot(f, t); " + DIAGONAL + 'label("假阳性率", "真阳性率")'),
    ("draw_roc", ROC + "plt.plot(f, t); " + DIAGONAL + 'label("1 - 特异度", "灵敏度")'),
    ("spam_columns", "X, y = emails.select_dtypes('number').to_numpy()[:, :-1], emails.spam.to_numpy()"),
    ("spam_split", f"{PARTS} = split(X.to_numpy(), y.to_numpy())"),
    ("spam_model", f"{PARTS} = split(X.to_numpy(), y); model = scaled(KNeighborsClassifier()).fit(X_train, y_train)"),
    ("spam_matrix", MATRIX.format('normalize="true"')),
    ("spam_recall", "spam_recall = round(100 * recall_score(y_test, model.predict(X_test)), 1)"),
    ("spam_recall", BALANCED + "model = clone(model).fit(X_train, y_train); spam_recall = recall_score(y_test, model.predict(X_test))"),
    ("draw_pr", STEPS + 'label("Recall (share of true positives found)", "Precision (true positives / flagged)")'),
    ("spam_shipped", "shipped = scaled(FixedThresholdClassifier(LogisticRegression(), threshold=threshold)).fit(X_train, y_train)"),
    ("jobs_heatmap", HEATMAP.format(f'normalize="true", labels={SPEEDS}, display_labels=["VF", "F", "M", "L"]')),
    ("jobs_heatmap", HEATMAP.format(f'normalize="true", labels={SPEEDS}, display_labels=["<1", "1-5", "5-30", ">30"]')),
    ("jobs_intervals", WILSON.format(100, 0.95)),
    ("jobs_new_batches", NEW_BATCHES.format("cv=GroupKFold(3), groups=X_train.day, scoring=three_metrics, return_indices=True")),
    ("credit_training_gaps", "share_bad = round(100 * y_train.groupby(X_train['income'].isna()).mean()[True])"),
    ("jobs_mistakes", f"{READ}; mistakes = t[t.said != t.truth].sort_values('sure').tail(10).reset_index(drop=True)"),
    ("spam_columns", 'X, y = emails[["html", "line_breaks"]], emails["spam"]'),
    ("spam_columns", 'X = emails.select_dtypes("number").iloc[:, :-1]; y = emails.spam == 1'),
    ("spam_split", f"{PARTS} = split(X, y, test_size=0.2, random_state=None)"),
    ("spam_split", f'{PARTS} = split(emails.drop(columns="spam"), y)'),
    ("spam_split", f"{PARTS} = (part.reset_index(drop=True) for part in split(X, y))"),
    ("spam_split", f'{PARTS} = split(np.log1p(X), y.map({{0: "ham", 1: "spam"}}))'),
    ("spam_split", f"a, b = next(StratifiedKFold(3).split(X, y)); {PARTS} = X.iloc[a], X.iloc[b], y[a], y[b]"),
    ("spam_model", "model = make_pipeline(RobustScaler(), KNeighborsClassifier()).fit(X_train, y_train)"),
    ("spam_model", "model = RandomForestClassifier(30).fit(X_train, y_train)"),
    ("spam_model", "model = scaled(LinearSVC()).fit(X_train.to_numpy(), y_train)"),
    ("spam_matrix", "picture = ConfusionMatrixDisplay.from_estimator(model, X_test, y_test)"),
    ("spam_recall", "spam_recall = round(recall_score(y_test, model.predict(X_test)), 2)"),
    ("roc_points", "def roc_points(y, s): return roc_curve(y, s)[:2]"),
    ("pr_points", "def pr_points(y, s): return precision_recall_curve(y, s)[:2]"),
    ("draw_roc", ROC + 'plt.plot(f, t, "o-"); plt.axline((0, 0), slope=1); ' + ROC_LABELS),
    ("draw_roc", ROC + "plt.plot(100 * f, 100 * t, [0, 100], [0, 100]); " + ROC_LABELS),
    ("draw_roc", "def draw_roc(y, s): RocCurveDisplay.from_predictions(y, s, plot_chance_level=True); plt.close()"),
    ("draw_pr", PR + 'plt.plot(r, p, drawstyle="steps-post"); plt.hlines(y.mean(), 0, 1); ' + PR_LABELS),
    ("draw_pr", PR + "plt.stairs(p[-2::-1], r[::-1], baseline=None); " + LEVEL + PR_LABELS),
    ("draw_pr", PR + "plt.scatter(r, p); " + LEVEL + PR_LABELS),
    ("spam_threshold", "threshold = cheapest(y_train, valid_score, np.unique(valid_score)[::9])" + PRICED),
    ("spam_threshold", "threshold = cheapest(y_train, valid_score, np.arange(0, 1, 0.05))" + PRICED),
    ("spam_validation", 'valid_score = cross_val_predict(model, X_train, y_train, cv=3, method="predict_proba")[:, 1]'),
    ("spam_validation", 'valid_score = cross_val_predict(model, X_train, y_train, cv=10, method="predict_proba")[:, 1]'),
    ("spam_threshold", "threshold = 1 / 6" + PRICED),
    ("spam_tuned", TUNE.format("make_scorer(lambda y, p: -cost(y, p) / len(y))")),
    ("spam_tuned", "y_train = y_train == 1; " + TUNE.format("make_scorer(cost, greater_is_better=False)")),
    ("jobs_pipeline", "model = mixed(LogisticRegression(max_iter=1000), MinMaxScaler())"),
    ("jobs_cross_validation", 'results = pd.DataFrame(cross_validate(model, X_train, y_train, cv=3, scoring={"acc": "accuracy", "f1": "f1_macro"}))'),
    ("jobs_heatmap", HEATMAP.format('normalize="true"')),
    ("jobs_intervals", "p = best.predict(X_test); intervals = {k: binomtest((p[y_test == k] == k).sum(), (y_test == k).sum()).proportion_ci() for k in set(p)}"),
    ("credit_split", CREDIT + f"{PARTS} = split(c, y == 'bad')"),
    ("credit_model", "logistic = filled(LogisticRegression()).fit(X_train, y_train)"),
    ("credit_search", 'search = GridSearchCV(filled(KNeighborsClassifier()), {"kneighborsclassifier": [KNeighborsClassifier(k) for k in (5, 51, 1001)]}, cv=2, scoring="roc_auc").fit(X_train, y_train)'),
    ("credit_model", 'logistic = filled(LogisticRegression(class_weight={"bad": 2, "good": 1}))'),
    ("credit_comparison", SCORES + BOUNDS.format("logistic_score, knn_score")),
    ("crash_decision", RISK + "def crash_decision(t): return list(m.predict_proba(dummies(t).reindex(columns=m.feature_names_in_, fill_value=0))[:, 1] >= 0.13)"),
]

FLAWED = [
    ("jobs_pipeline", "model = mixed(KNeighborsClassifier(), MinMaxScaler())", "other-model"),
    ("jobs_pipeline", "model = mixed(LogisticRegression(max_iter=1000), Normalizer())", "numbers-unscaled"),
    ("jobs_rival", 'rival_results = cross_validate(mixed(RandomForestClassifier(9)), X_train, y_train, cv=3, scoring=["accuracy", "f1_macro"])', "other-folds"),
    ("credit_model", "logistic = filled(KNeighborsClassifier(25))", "other-model"),
    ("credit_model", 'logistic = mixed(HistGradientBoostingClassifier(max_iter=20), "passthrough")', "other-model"),
    ("spam_split", BALANCED, "class-mix-changed"),
    ("spam_split", f"{PARTS} = split(StandardScaler().fit_transform(X), y)", "scaled-on-test"),
    ("spam_split", f"{PARTS} = split(MinMaxScaler().fit_transform(X), y.to_numpy())", "scaled-on-test"),
    ("spam_columns", 'y = emails.spam; X = emails[["html"]].assign(rate=y.groupby(emails.line_breaks).transform("mean"))', "made-from-label"),
    ("spam_columns", 'X, y = emails[["html", "images"]].reset_index(), emails.spam', "id-in-features"),
    ("spam_model", "model = LogisticRegression().fit(X := pd.concat([X_train, X_test]).sort_index(), pd.concat([y_train, y_test])[X.index])", "fitted-on-test"),
    ("spam_model", 'model = make_pipeline(make_column_transformer((StandardScaler(), [0, 1, 2]), remainder="passthrough"), KNeighborsClassifier()).fit(X_train, y_train)', "knn-unscaled"),
    ("spam_model", "model = make_pipeline(Normalizer(), KNeighborsClassifier()).fit(X_train, y_train)", "knn-unscaled"),
    ("spam_matrix", MATRIX.format("") + '; label("Truth", "Predicted")', "axes-mislabelled"),
    ("spam_matrix", MATRIX.format("") + '; label("真实类别", "预测类别")', "axes-mislabelled"),
    ("spam_matrix", MATRIX.format('display_labels=["垃圾邮件", "非垃圾邮件"]'), "classes-misnamed"),
    ("spam_matrix", MATRIX.format('display_labels=["垃圾邮件", "正常邮件"]'), "classes-misnamed"),
    ("spam_matrix", MATRIX.format('display_labels=["垃圾", "好邮件"]'), "classes-misnamed"),
    ("draw_pr", STEPS + 'label("精确率", "召回率")', "axes-mislabelled"),
    ("draw_pr", STEPS + 'label("召回率", "准确率")', "axes-mislabelled"),
    ("draw_roc", ROC + "plt.plot(f, t); " + DIAGONAL + 'label("真正例率", "假正例率")', "axes-mislabelled"),
    ("draw_roc", ROC + "plt.plot(f, t); " + DIAGONAL + 'label("特异度", "灵敏度")', "axes-mislabelled"),
    ("draw_pr", PR + 'plt.step(r, p, where="pre"); ' + LEVEL + PR_LABELS, "steps-on-wrong-side"),
    ("draw_pr", STEPS + 'label("False positive rate", "Precision")', "axes-mislabelled"),
    ("spam_displays", "roc = pr = RocCurveDisplay.from_predictions(y_test, y_score, pos_label=0)", "axes-swapped or wrong-positive-class"),
    ("spam_tuned", 'tuned = TunedThresholdClassifierCV(model, cv="prefit", refit=False, scoring=make_scorer(cost, greater_is_better=False)).fit(X_test, y_test)', "fitted-on-test"),
    ("spam_tuned", TUNE.format("make_scorer(f1_score)"), "wrong-prices"),
    ("spam_shipped", 'shipped = FixedThresholdClassifier(model, threshold=threshold, response_method="decision_function").fit(X_train, y_train)', "threshold-misapplied"),
    ("jobs_rival", 'rival_results = cross_validate(model, pd.concat([X_train] * 2), pd.concat([y_train] * 2), cv=3, scoring=["accuracy", "f1_macro"])', "wrong-rows"),
    ("jobs_winner", "best = clone(rival).fit(X_train[:2500], y_train[:2500])", "fitted-on-another-split"),
    ("jobs_intervals", WILSON.format(1, 0.9), "too-narrow"),
    ("credit_training_gaps", "share_bad = y_train.mean()", "all-rows"),
    ("credit_training_gaps", "share_bad = X_train['income'][y_train == 1].isna().mean()", "condition-reversed"),
    ("jobs_mistakes", f"{READ}; mistakes = t.nlargest(10, 'sure')", "right-rows-kept"),
    ("jobs_mistakes", f"{READ}; mistakes = t[t.said != t.truth].nsmallest(10, 'sure')", "not-the-most-confident"),
    ("jobs_mistakes", f"{READ}; mistakes = t[t.said != t.truth].head(10)", "not-the-most-confident"),
    ("credit_split", CREDIT + f'c = c.dropna(subset=["assets", "debt"]); {PARTS} = split(c, y[c.index] == "bad")', "gaps-gone"),
    ("credit_model", 'logistic = make_pipeline(make_column_transformer((make_pipeline(SimpleImputer(), StandardScaler()), ["income", "assets", "debt"]), (OneHotEncoder(handle_unknown="ignore"), ["job", "home", "records"]), remainder=StandardScaler()), LogisticRegression())', "crashes-on-empty-cell"),
    ("credit_search", 'search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [5, 51]}, scoring="roc_auc").fit(clone(logistic[:-1]).fit_transform(X_train), y_train)', "text-not-encoded"),
    ("credit_comparison", SCORES + "gap = np.percentile(list(gaps(y_train, logistic_score, knn_score)), [10, 90])", "too-narrow"),
    ("crash_decision", RISK + "def crash_decision(t): return m.predict_proba(dummies(t))[:, 1] >= 0.13", "needs-other-rows"),
    ("crash_decision", "def crash_decision(t): return t.age >= np.quantile(t.age, 0.8)", "needs-other-rows"),
    ("spam_table", 'emails = data.path("emails")', "not-a-table"),
    ("spam_columns", 'X, y = emails.select_dtypes("number"), emails.spam', "label-in-features"),
    ("spam_columns", 'X, y = emails.drop(columns="spam"), emails.spam', "text-not-encoded"),
    ("spam_split", f"{PARTS} = split(X.assign(junk=1 - y), y)", "label-in-features"),
    ("spam_split", "X_train, y_train, X_test, y_test = split(X, y)", "wrong-order"),
    ("spam_split", "X_test, X_train, y_test, y_train = split(X, y)", "test-larger"),
    ("spam_split", f"{PARTS} = split(X, y); X_train, y_train = X, y", "rows-on-both-sides"),
    ("spam_split", f"{PARTS} = (p.reset_index(drop=True) for p in split(X, y)[1:2] + split(X, y)[1:2] + split(X, y)[3:] * 2)", "rows-on-both-sides"),
    ("spam_split", f"{PARTS} = split(X, y)[:2] + split(X, y, random_state=2)[2:]", "out-of-step"),
    ("spam_split", f"{PARTS} = split(X, y, stratify=None, shuffle=False)", "not-stratified"),
    ("spam_split", f"{PARTS} = split(X, y, test_size=30)", "test-too-small"),
    ("spam_split", f"{PARTS} = split((X - X.mean()) / X.std(), y)", "scaled-on-test"),
    ("spam_split", f"{PARTS} = split((X - X.min()) / (X.max() - X.min()), y)", "scaled-on-test"),
    ("spam_split", "X_train = X_test = y_train = y_test = split(X, y)", "not-unpacked"),
    ("spam_split", f"{PARTS} = split(X, 1 - y)", "wrong-positive-class"),
    ("spam_columns", 'X, y = emails[["html"]], emails[["spam"]]', "label-as-table"),
    ("spam_model", "model = scaled(LogisticRegression()).fit(*split(X, y, test_size=0.3)[::2])", "fitted-on-another-split"),
    ("spam_matrix", 'picture = ConfusionMatrixDisplay.from_estimator(model, X_test, y_test, display_labels=["spam", "not spam"])', "classes-misnamed"),
    ("spam_shipped", "shipped = FixedThresholdClassifier(LogisticRegression(), threshold=threshold).fit(X_train, y_train)", "other-model"),
    ("spam_shipped", "shipped = FixedThresholdClassifier(KNeighborsClassifier(), threshold=threshold).fit(X_train, y_train)", "other-model"),
    ("jobs_pipeline", 'model = mixed(LogisticRegression(), "passthrough")', "fit-unfinished"),
    ("credit_search", SEARCH.format(KNN, [5, 51], "make_scorer(roc_auc_score)", TRAIN), "other-metric"),
    ("credit_comparison", "gap = 0, 1; logistic_score = knn_score = clone(logistic).fit(X_train, y_train).predict_proba(X_train)[:, 1]", "not-out-of-fold"),
    ("spam_baseline", "baseline_accuracy = y_test.mean()", "always-positive"),
    ("spam_model", "model = scaled(LogisticRegression())", "not-fitted"),
    ("spam_model", "model = LogisticRegression", "class-itself"),
    ("spam_model", "model = LinearRegression().fit(X_train, y_train)", "regressor"),
    ("spam_model", "model = DummyClassifier().fit(X_train, y_train)", "learns-nothing"),
    ("spam_model", "model = scaled(LogisticRegression()).fit(X, y)", "fitted-on-test"),
    ("spam_model", "model = scaled(LogisticRegression()).fit(X_test, y_test)", "fitted-on-test"),
    ("spam_model", "model = LogisticRegression(solver='newton-cholesky').fit(X, y)", "fitted-on-test"),
    ("spam_model", "model = RandomForestClassifier(30).fit(X, y)", "fitted-on-test"),
    ("spam_model", "s = StandardScaler().fit(X); model = make_pipeline(s, LogisticRegression().fit(s.transform(X_train), y_train))", "fitted-on-test"),
    ("spam_model", "model = LogisticRegression().fit(StandardScaler().fit_transform(X_train), y_train)", "scaler-left-out"),
    ("spam_model", "model = KNeighborsClassifier().fit(X_train, y_train)", "knn-unscaled"),
    ("spam_matrix", "picture = ConfusionMatrixDisplay.from_predictions(model.predict(X_test), y_test)", "arguments-swapped"),
    ("spam_matrix", "picture = ConfusionMatrixDisplay.from_estimator(model, X_train, y_train)", "wrong-rows"),
    ("spam_recall", "spam_recall = precision_score(y_test, model.predict(X_test))", "precision-for-recall"),
    ("spam_validation", "valid_score = cross_val_predict(model, X_train, y_train)", "hard-labels"),
    ("spam_validation", "valid_score = model.predict_proba(X_train)", "both-columns"),
    ("spam_validation", "valid_score = model.predict_proba(X_train)[:, 0]", "wrong-column"),
    ("spam_validation", "valid_score = model.predict_proba(X_train)[:, 1]", "not-out-of-fold"),
    ("spam_validation", 'valid_score = cross_val_predict(scaled(KNeighborsClassifier(25)), X_train, y_train, method="predict_proba")[:, 1]', "other-model"),
    ("spam_validation", "valid_score = y_score", "wrong-rows"),
    ("draw_roc", "def draw_roc(y, s): pass", "nothing-drawn"),
    ("draw_roc", ROC + "plt.plot(t, f); " + DIAGONAL + ROC_LABELS, "axes-swapped or wrong-positive-class"),
    ("draw_roc", ROC + "plt.plot(f, t); " + DIAGONAL + 'label("Recall", "FPR")', "axes-mislabelled"),
    ("draw_roc", ROC + "plt.plot(f, t); " + DIAGONAL, "no-axis-labels"),
    ("draw_roc", ROC + "plt.plot(f, t); " + ROC_LABELS, "no-chance-line"),
    ("draw_roc", ROC + "plt.plot(f[1:], t[1:]); " + DIAGONAL + ROC_LABELS, "no-origin"),
    ("draw_roc", "def draw_roc(y, s): plt.plot(*roc_points(y, s >= 0.5))", "hard-labels"),
    ("draw_roc", "def draw_roc(y, s): plt.plot(*roc_points(y_test, y_score))", "wrong-points"),
    ("draw_pr", PR + "plt.plot(r, p); " + LEVEL + PR_LABELS, "joined-by-slopes"),
    ("draw_pr", PR + "plt.step(p, r); " + LEVEL + PR_LABELS, "axes-swapped"),
    ("draw_pr", PR + "plt.step(r, p); " + DIAGONAL + PR_LABELS, "wrong-chance-line"),
    ("spam_displays", "roc = pr = RocCurveDisplay.from_predictions(y_test, y_score, plot_chance_level=True)", "other-curve"),
    ("spam_displays", "roc = pr = RocCurveDisplay.from_predictions(y_test, model.predict(X_test))", "hard-labels"),
    ("spam_threshold", "threshold = cheapest(y_test, y_score, np.arange(100) / 100); lowest_cost = cost(y_test, y_score >= threshold)", "chosen-on-test"),
    ("spam_threshold", "threshold = 0.5" + PRICED, "not-the-cheapest"),
    ("spam_threshold", "threshold = lowest_cost = 17", "not-a-threshold"),
    ("spam_threshold", "threshold = 0.9; lowest_cost = cost(valid_score >= 0.9, y_train)", "costs-swapped"),
    ("spam_tuned", TUNE.format('"f1"'), "costs-ignored"),
    ("spam_tuned", TUNE.format("make_scorer(cost)"), "cost-maximised"),
    ("spam_tuned", TUNE.format("make_scorer(lambda y, p: -cost(p, y))"), "wrong-prices"),
    ("spam_shipped", "shipped = FixedThresholdClassifier(model).fit(X_train, y_train)", "threshold-not-passed"),
    ("spam_shipped", f"shipped = FixedThresholdClassifier(model, threshold=threshold).fit({BOTH})", "fitted-on-test"),
    ("jobs_pipeline", "model = scaled(LogisticRegression())", "text-not-encoded"),
    ("jobs_pipeline", 'model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), StandardScaler(), LogisticRegression())', "scaler-after-encoder"),
    ("jobs_pipeline", 'model = mixed(LogisticRegression(), unknown="error")', "crashes-on-new-category"),
    ("jobs_pipeline", 'model = mixed(LogisticRegression(solver="newton-cholesky"), "passthrough")', "numbers-unscaled"),
    ("jobs_pipeline", 'model = make_pipeline(make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["protocol"]), (StandardScaler(), make_column_selector(dtype_include="number"))), LogisticRegression())', "text-left-out"),
    ("jobs_pipeline", 'model = mixed(LogisticRegression(), "drop")', "numbers-left-out"),
    ("jobs_pipeline", 'model = mixed(KNeighborsClassifier(), "passthrough")', "knn-unscaled"),
    ("jobs_cross_validation", f'results = cross_validate(model, {BOTH}, scoring=["accuracy", "f1_macro"])', "chosen-on-test"),
    ("jobs_cross_validation", 'results = cross_validate(model, X_train, y_train, cv=2, scoring=["accuracy", "f1_weighted"])', "wrong-average"),
    ("jobs_cross_validation", 'results = cross_validate(model, X_train, y_train, cv=2, scoring=["accuracy", "f1"])', "score-failed"),
    ("jobs_rival", "rival_results = results", "same-model-twice"),
    ("jobs_heatmap", HEATMAP.format(""), "not-normalised"),
    ("jobs_heatmap", HEATMAP.format('normalize="pred"'), "normalised-by-column"),
    ("jobs_heatmap", HEATMAP.format(f'normalize="true", display_labels={SPEEDS}'), "classes-misnamed"),
    ("jobs_intervals", "p = best.predict(X_test); intervals = {k: wilson((y_test[p == k] == k).sum(), (p == k).sum()) for k in set(p)}", "precision-for-recall"),
    ("credit_split", CREDIT + f"c = c.dropna(); {PARTS} = split(c, y[c.index])", "dropped-rows"),
    ("credit_split", CREDIT + f"{PARTS} = split(c.fillna(c.mean(numeric_only=True)), y)", "filled-before-split"),
    ("credit_model", "logistic = mixed(LogisticRegression())", "crashes-on-empty-cell"),
    ("credit_model", 'logistic = mixed(LogisticRegression(), SimpleImputer(), "error")', "crashes-on-new-category"),
    ("credit_model", "logistic = mixed(KNeighborsClassifier(25), SimpleImputer())", "knn-unscaled"),
    ("credit_model", 'logistic = mixed(LogisticRegression(), "drop")', "numbers-left-out"),
    ("credit_model", 'logistic = make_pipeline(make_column_transformer((make_pipeline(SimpleImputer(), StandardScaler()), ["income"]), (OneHotEncoder(handle_unknown="ignore"), ["job"])), LogisticRegression())', "numbers-left-out"),
    ("credit_model", "logistic = DummyClassifier()", "learns-nothing"),
    ("credit_search", SEARCH.format(KNN, [5, 51], None, TRAIN), "tuned-for-accuracy"),
    ("credit_search", SEARCH.format(KNN, [3, 5], '"roc_auc"', TRAIN), "winner-at-the-edge"),
    ("credit_search", SEARCH.format(KNN, [5, 51], '"roc_auc"', BOTH), "fitted-on-test"),
    ("credit_comparison", SCORES + BOUNDS.format("knn_score, logistic_score"), "difference-reversed"),
    ("credit_comparison", SCORES + BOUNDS.format("logistic_score, knn_score, paired=False"), "too-wide-for-paired"),
    ("credit_comparison", SCORES + BOUNDS.format("logistic_score, knn_score, replace=False"), "no-resampling"),
    ("credit_test", "chosen = clone(logistic).fit(X_train, y_train); test_auc = roc_auc_score(y_test, chosen.predict(X_test))", "hard-labels"),
    ("crash_decision", 'def crash_decision(t): return t["injury"] == "killed"', "known-only-afterwards"),
    ("crash_decision", 'def crash_decision(t): return t["died"]', "label-in-features"),
    ("crash_decision", 'def crash_decision(t): return t["age"] / 100', "not-a-decision"),
    ("crash_decision", "def crash_decision(t): return [0] * len(t.dropna()[1:])", "wrong-rows"),
    ("crash_decision", 'def crash_decision(t): return t.impact_speed.isin(["40-54 km/h", "55+ km/h"])', "no-better-than-one-column"),
    ("crash_decision", "def crash_decision(t): return t.age > 90", "no-better-than-one-column"),
    ("crash_decision", "def crash_decision(t): return t[['sampling_weight']] < 20", "known-only-afterwards"),
    ("credit_split", CREDIT + f"{PARTS} = split(c, y)", "labels-as-words"),
    ("jobs_new_batches", NEW_BATCHES.format("scoring=three_metrics, return_indices=True"), "batches-split"),
    ("jobs_new_batches", NEW_BATCHES.format("cv=GroupKFold(2), groups=X_train.hour, scoring=three_metrics, return_indices=True"), "batches-split"),
    ("jobs_new_batches", NEW_BATCHES.format("cv=GroupKFold(2), groups=X_train.day, scoring=three_metrics"), "folds-not-shown"),
    ("jobs_new_batches", NEW_BATCHES.format("cv=GroupKFold(2), groups=X_train.day, return_indices=True"), "score-missing"),
    ("jobs_new_batches", "batch_results = cross_validate(model, X_test, y_test, cv=2, return_indices=True)", "wrong-rows"),
    ("jobs_winner", "best = clone(model).fit(X_train, y_train)", "loser-chosen"),
]

// The explorer's state and views. Python has done the counting: each model lists TP and FP
// at every step, from step 0 (flag nothing) to the last (flag everything).

const byId = (id) => document.getElementById(id);
const { models, names, views, costs, costRows } = JSON.parse(byId("settings").textContent);
const positives = models[0].tp.at(-1), negatives = models[0].fp.at(-1), rows = positives + negatives;
const measured = positives / rows;
const shares = [...new Set([0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, measured])];
shares.sort((a, b) => a - b);
const FEW_ROWS = 60, BINS = 50;

let model = models[0], prevalence = measured;
const movers = {}; // for each chart, what follows the threshold
for (const each of models) [each.step, each.label] = [each.start, each.labels[each.start]];

function moveTo(step, label = model.labels[step]) {
  Object.assign(model, { step, label });
  update();
}

const nearest = (values, value) => {
  const distances = values.map((each) => Math.abs(each - value));
  return distances.indexOf(Math.min(...distances));
};

// At another prevalence each class keeps its scores, and only its size changes.
function counts(of, step) {
  const perPositive = prevalence === measured ? 1 : (prevalence * rows) / positives;
  const perNegative = prevalence === measured ? 1 : ((1 - prevalence) * rows) / negatives;
  return {
    tp: of.tp[step] * perPositive, fn: (positives - of.tp[step]) * perPositive,
    fp: of.fp[step] * perNegative, tn: (negatives - of.fp[step]) * perNegative,
  };
}

const RATES = {
  precision: [tr("Precision"), ({ tp, fp }) => [tp, tp + fp]],
  recall: [tr("Recall"), ({ tp, fn }) => [tp, tp + fn]],
  fpr: ["FPR", ({ fp, tn }) => [fp, fp + tn]],
  f1: ["F1", ({ tp, fp, fn }) => [2 * tp, 2 * tp + fp + fn]],
  accuracy: [tr("Accuracy"), ({ tp, tn }) => [tp + tn, rows]],
};
const rate = (name, cells) => RATES[name][1](cells).reduce((top, bottom) => top / bottom);
const costFields = [byId("cost-fp"), byId("cost-fn")];
const hasCosts = () => costFields.every((field) => field.validity.valid) && costs[0] + costs[1] > 0;
const cost = ({ fp, fn }) => (costs[0] * fp + costs[1] * fn) * (costRows ? costRows / rows : 1);
const rocPoint = (cells) => [rate("fpr", cells), rate("recall", cells)];
const prPoint = (cells) => [rate("recall", cells), cells.tp + cells.fp ? rate("precision", cells) : 1];
const everyStep = (of) => of.tp.map((_, step) => counts(of, step));

// Of equally cheap steps, the one that flags fewest, as in metrics.best_threshold.
function cheapestStep() {
  const totals = everyStep(model).map(cost), lowest = Math.min(...totals);
  return totals.findIndex((total) => total <= lowest * (1 + 1e-14));
}

function scoreRange(of) {
  const low = Math.min(...of.map((each) => each.scores.at(-1)));
  const high = Math.max(...of.map((each) => each.scores[0]));
  const margin = 0.04 * (high - low || Math.abs(high) || 1);
  return [low - margin, high + margin];
}
const lineAt = (of, step) => (step ? of.scores[step - 1] : scoreRange([of])[1]);

// A threshold that was typed or passed in may lie between two scores; draw it where it was asked for.
function shownLine() {
  const [low, high] = scoreRange([model]), label = Number(model.label);
  return label >= low && label <= high ? label : lineAt(model, model.step);
}

function draggable(frame) {
  onDrag(frame, (value) => {
    byId("threshold").focus({ preventScroll: true });
    moveTo(nearest([lineAt(model, 0), ...model.scores], value));
  });
}

// Where steps were left out, only the others can be counted, so the line goes to the nearest.
function typeThreshold({ target }) {
  const text = target.value.trim(), value = Number(text.replace(/^(-?)inf$/, "$1Infinity") || NaN);
  target.setCustomValidity(Number.isNaN(value) ? tr("Type the threshold as a number, such as 0.25.") : "");
  if (Number.isNaN(value)) return writeNote();
  const step = model.scores.filter((score) => score >= value).length;
  if (!model.thinned) return moveTo(step, text);
  moveTo(step && step < model.scores.length ? 1 + nearest(model.labels.slice(1), value) : step);
}

function drawScores() {
  const [low, high] = scoreRange([model]), few = rows <= FEW_ROWS && [...model.tp, ...model.fp].every(Number.isInteger);
  const frame = chart(byId("scores"), [low, high], [-1, 1], few ? tr("Score") : tr("Score (bars: share of class)"));
  const width = (frame.right - frame.left) / BINS, middle = frame.y(0), reach = middle - frame.top - 6;
  const binOf = (score) => Math.floor(((score - low) / (high - low)) * BINS);
  const binned = (totals, lastStep) => {
    const bins = new Array(BINS).fill(0);
    for (let step = 1; step <= lastStep; step++) bins[binOf(model.scores[step - 1])] += totals[step] - totals[step - 1];
    return bins;
  };
  const sides = [[model.tp, -1, "tp", "fn"], [model.fp, 1, "fp", "tn"]];
  const tallest = Math.max(...sides.map(([totals]) => Math.max(...binned(totals, model.scores.length)) / (few ? 1 : totals.at(-1))));
  for (const [totals, direction, flagged, passed] of sides) {
    if (few) {
      const gap = Math.min(17, reach / tallest), stacked = new Array(BINS).fill(0);
      model.scores.forEach((score, index) => {
        for (let row = totals[index]; row < totals[index + 1]; row++) {
          const y = middle + direction * (5 + gap * (stacked[binOf(score)]++ + 0.5));
          const dot = add(frame.svg, "rect", { x: frame.x(score) - 7, y: y - 7, width: 14, height: 14, rx: direction > 0 ? 7 : 0 });
          movers.scores.push(() => set(dot, { class: index < model.step ? flagged : passed }));
        }
      });
    } else {
      const bars = (bins) => bins.map((count, bin) => {
        const height = count ? Math.max(1.5, (reach * count) / totals.at(-1) / tallest) : 0;
        return `M${frame.left + bin * width} ${middle}v${direction * height}h${width - 1}V${middle}z`;
      }).join("");
      add(frame.svg, "path", { class: passed, d: bars(binned(totals, model.scores.length)) });
      const flaggedBars = add(frame.svg, "path", { class: flagged });
      movers.scores.push(() => set(flaggedBars, { d: bars(binned(totals, model.step)) }));
    }
  }
  add(frame.svg, "line", { class: "chance", x1: frame.left, x2: frame.right, y1: middle, y2: middle });
  const line = add(frame.svg, "line", { class: "line", y1: frame.top, y2: frame.bottom });
  const handle = add(frame.svg, "circle", { class: "point", cy: frame.top, r: 8 });
  [frame.bottom - 5, frame.top + 14].forEach((y, side) => {
    const name = add(frame.svg, "text", { class: "name", x: frame.right - 12, y }, names[side]);
    const letters = [...names[side]].slice(0, 200);
    while (name.getComputedTextLength() > frame.right - frame.left - 16 && letters.pop()) name.textContent = `${letters.join("")}…`;
  });
  movers.scores.push(() => {
    const x = frame.x(shownLine());
    set(line, { x1: x, x2: x });
    set(handle, { cx: x });
  });
  draggable(frame);
}

function follow(frame, pointOf) {
  const dot = add(frame.svg, "circle", { class: "point", r: 6 });
  movers[frame.svg.id].push((cells) => {
    const [x, y] = pointOf(cells);
    set(dot, { cx: frame.x(x), cy: frame.y(y) });
  });
}

function drawRoc() {
  const frame = chart(byId("roc"), [0, 1], [0, 1], tr("False positive rate"), tr("Recall"));
  frame.chance(0, 1);
  models.forEach((each, index) => frame.curve(everyStep(each).map(rocPoint), index));
  follow(frame, rocPoint);
}

function drawPr() {
  const frame = chart(byId("pr"), [0, 1], [0, 1], tr("Recall"), tr("Precision"));
  frame.chance(prevalence, prevalence);
  models.forEach((each, index) => {
    const points = everyStep(each).map(prPoint);
    frame.curve(points.flatMap((point, step) => [[points[Math.max(0, step - 1)][0], point[1]], point]), index);
  });
  follow(frame, prPoint);
}

function drawCost() {
  byId("cheapest").disabled = !hasCosts();
  if (!hasCosts()) return byId("cost").replaceChildren();
  const totals = models.map((each) => everyStep(each).map(cost));
  // Scores on different scales cannot share an axis, so then only the chosen model is drawn.
  const span = (of) => scoreRange(of).reduce((low, high) => high - low);
  const drawn = models.every((each) => span(models) < 5 * span([each])) ? models : [model];
  const frame = chart(byId("cost"), scoreRange(drawn), [0, Math.max(...totals.flat()) || 1], tr("Threshold"), tr("Cost"));
  models.forEach((each, index) => {
    if (drawn.includes(each)) frame.curve(totals[index].map((total, step) => [lineAt(each, step), total]), index);
  });
  const best = cheapestStep(), lowest = cost(counts(model, best));
  add(frame.svg, "path", { class: "cheapest", d: `M${frame.x(lineAt(model, best))} ${frame.y(lowest) - 11}l11 11l-11 11l-11-11z` });
  follow(frame, (cells) => [lineAt(model, model.step), cost(cells)]);
  draggable(frame);
}

// Rounded so that each row of the matrix adds up to its class, with three digits of the smaller.
function roundedCounts({ tp, fn, fp, tn }) {
  const decimals = decimalsFor(Math.min(tp + fn, fp + tn), 3), round = (count) => rounded(withoutNoise(count), decimals);
  const about = ![tp, fn, fp, tn].every((count) => isExact(count, decimals));
  return { decimals, about, tp: round(tp), fn: round(tp + fn) - round(tp), fp: round(fp), tn: round(fp + tn) - round(fp) };
}

// A name in a right-to-left script would otherwise change places with the figures beside it.
const isolated = (name) => Object.assign(document.createElement("bdi"), { textContent: name });

function update() {
  const cells = counts(model, model.step), { label } = model;
  const { decimals, about, ...shown } = roundedCounts(cells), { tp, fn, fp, tn } = shown;
  const part = (some, rest) => {
    const blanks = { some: written(some, decimals), every: written(some + rest, decimals) };
    return about ? tr("about {some} of {every}", blanks) : tr("{some} of {every}", blanks);
  };
  const blanks = {
    threshold: label, model: models.length > 1 ? isolated(model.name) : tr("the model"),
    caught_of_all: part(tp, fn), positive_name: isolated(names[1]),
    flagged_of_all: part(fp, tn), negative_name: isolated(names[0]),
  };
  byId("sentence").replaceChildren(...(label === "inf"
    ? trParts("Above every score, {model} catches {caught_of_all} {positive_name}, and wrongly flags {flagged_of_all} {negative_name}.", blanks)
    : trParts("At {threshold}, {model} catches {caught_of_all} {positive_name}, and wrongly flags {flagged_of_all} {negative_name}.", blanks)));
  for (const [cell, count] of Object.entries(shown)) byId(cell).textContent = written(count, decimals);
  byId("matrix").classList.toggle("large", rows >= 10000 || decimals > 0);
  byId("matrix").classList.toggle("huge", rows >= 100000);
  for (const [name, [, fraction]] of Object.entries(RATES)) {
    const [top, bottom] = fraction(cells);
    byId(`${name}-fraction`).textContent = writtenFraction(top, bottom, decimals);
    byId(name).textContent = bottom ? writtenRate(top / bottom) : tr("n/a");
  }
  const total = cost(cells), places = about || costRows ? decimalsFor(total, 3) : fewestDecimals(0, (each) => isExact(total, each));
  const amount = written(total, places);
  byId("total").textContent = !hasCosts() ? tr("n/a") : about ? tr("about {amount}", { amount }) : amount;
  byId("threshold").value = model.scores.length - model.step;
  set(byId("threshold"), { "aria-valuetext": label });
  byId("typed").value = label;
  byId("typed").setCustomValidity("");
  writeNote();
  for (const move of Object.values(movers).flat()) move(cells);
}

function writeNote() {
  const note = [
    byId("typed").validationMessage,
    hasCosts() ? "" : tr("Each cost needs a number, 0 or more, and one must be above 0."),
    prevalence === measured ? "" : tr("Counts are rescaled to this prevalence; {share} was measured.", { share: percent(measured) }),
    model.thinned ? tr("The line can stop at {count} thresholds. The counts at each are exact.", { count: written(model.tp.length) }) : "",
  ].join(" ").trim();
  if (byId("note").textContent !== note) byId("note").textContent = note; // or it is read aloud again
}

const CHARTS = { scores: drawScores, roc: drawRoc, pr: drawPr, cost: drawCost };

function redraw(changed = Object.keys(CHARTS)) {
  byId("threshold").max = model.scores.length;
  byId("prevalence").value = shares.indexOf(prevalence);
  byId("share").textContent = percent(prevalence);
  set(byId("prevalence"), { "aria-valuetext": percent(prevalence) });
  for (const view of changed) {
    movers[view] = [];
    if (views.includes(view) && byId(view).clientWidth) CHARTS[view]();
  }
  update();
}

function buildControls() {
  for (const node of document.querySelectorAll("[data-view]")) node.hidden = !views.includes(node.dataset.view);
  const sections = document.querySelectorAll("section:not([hidden])");
  if (sections.length <= 4) sections[0]?.classList.add("wide");
  if (sections.length === 5) sections[0].style.flexBasis = "max(200px, 62%)";
  [byId("negatives").textContent, byId("positives").textContent] = names;
  for (const [name, [title]] of Object.entries(RATES)) {
    const row = add(byId("rates"), "tr");
    add(row, "th", { scope: "row" }, title);
    add(row, "td", { id: `${name}-fraction` });
    add(row, "td", { id: name });
  }
  if (costRows) byId("cost-title").textContent = tr("Cost for {count} rows", { count: written(costRows) });
  byId("models").hidden = models.length < 2;
  models.forEach((each, index) => {
    const label = add(byId("models"), "label");
    const radio = add(label, "input", { type: "radio", name: "model" });
    const name = isolated(each.name);
    label.append(" ", ...(index ? trParts("{name} (dashed)", { name }) : trParts("{name} (solid)", { name })));
    radio.checked = each === model;
    radio.onchange = () => { model = each; redraw(); };
  });
  byId("threshold").oninput = ({ target }) => moveTo(model.scores.length - target.value);
  byId("typed").onchange = typeThreshold;
  costFields.forEach((field, index) => {
    Object.assign(field, { value: costs[index], required: true });
    field.oninput = () => { costs[index] = field.valueAsNumber; redraw(["cost"]); };
  });
  byId("cheapest").onclick = () => moveTo(cheapestStep());
  byId("prevalence").max = shares.length - 1;
  byId("prevalence").oninput = ({ target }) => { prevalence = shares[target.value]; redraw(["pr", "cost"]); };
  byId("reset").onclick = () => { prevalence = measured; redraw(); };
  // A slider jumps to a finger at once, so it goes back if that finger turns out to be scrolling.
  for (const slider of [byId("threshold"), byId("prevalence")]) {
    slider.onpointerdown = () => {
      const { step, label } = model, share = prevalence;
      slider.onpointercancel = () => { prevalence = share; moveTo(step, label); redraw(); };
    };
  }
  // After Back, a browser would refill the controls and leave the picture as it started.
  for (const input of document.querySelectorAll("input")) input.autocomplete = "off";
}

const main = document.querySelector("main");
main.hidden = false;
buildControls();
redraw();
new ResizeObserver(() => redraw()).observe(document.querySelector(".views"));

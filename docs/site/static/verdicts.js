// The verdict on a typed number, from what helpers.exercises.as_data exports.
// The matching follows _diagnosis/number_slips.py, and a test holds the two equal.
const verdictOnNumber = (() => {
  const EXACT = 5; // a value with this many decimals was computed, and not typed
  const isClose = (a, b, margin = 0) =>
    Math.abs(a - b) <= Math.max(1e-9 * Math.max(Math.abs(a), Math.abs(b)), margin);
  const decimalsOf = (x) => [0, 1, 2, 3, 4].find((d) => Math.abs(x.toFixed(d) - x) < 1e-7) ?? EXACT;

  function isWrittenAs({ decimals, leeway }, figure, value) {
    if (decimals === null && (value % 1 === 0 || decimalsOf(figure) < EXACT - 1)) {
      return isClose(value, figure);
    }
    const asked = decimals ?? 2;
    const known = Math.max(decimalsOf(figure), 3, asked);
    const places = Math.min(Math.max(decimalsOf(value), asked), known);
    return Math.abs(value - figure) <= Math.max(0.5 / 10 ** places, leeway) + 1e-9;
  }

  function isRight({ answer, decimals, leeway, slips }, value) {
    const margin = decimals === null ? 1e-6 : 0.5 / 10 ** decimals + 1e-9;
    const isExactlyASlip =
      decimalsOf(value) === EXACT && slips.listed.some((slip) => isClose(value, slip.gives));
    return Math.abs(value - answer) <= Math.max(margin, leeway) && !isExactlyASlip;
  }

  function diagnose(exercise, value) {
    const { answer, decimals, slips } = exercise;
    const giving = (list, x) => list.filter((slip) => isWrittenAs(exercise, slip.gives, x));
    const mayBeAPercentage = decimals && value > 1 && answer <= 1;
    const found = giving(slips.distinct, value).concat(
      mayBeAPercentage && isRight(exercise, value / 100)
        ? slips.percentage
        : (slips.rounding.find((slip) => isClose(value, slip.gives)) ?? []),
    );
    return !found.length && mayBeAPercentage ? giving(slips.listed, value / 100) : found;
  }

  const filled = (form, blanks) => form.replace(/{(value|why)}/g, (_, name) => blanks[name]);

  function either(slips, { opening, first, later }) {
    const whys = new Map(slips.map((slip) => [slip.code, slip.why]));
    if (whys.size <= 1) return slips[0];
    const lines = [...whys.values()].map((why, n) => filled(n ? later : first, { why }));
    return { code: [...whys.keys()].join(" or "), why: [opening, ...lines].join("\n") };
  }

  // As Python's format ",.6g", which rounds an exact half to the even digit.
  function written(value) {
    const halfToEven = value.toExponential(99).replace(/(\.\d{4}[02468])50*e/, "$1e");
    const [digits, power] = Number(halfToEven).toExponential(5).split("e");
    if (power < -4 || power >= 6) return `${+digits}e${power[0]}${power.slice(1).padStart(2, "0")}`;
    return Number(`${digits}e${power}`).toLocaleString("en-US", { maximumSignificantDigits: 6 });
  }

  return (exercise, value) => {
    const { words } = exercise;
    if (isRight(exercise, value)) return { status: "passed", message: words.passed, mistake: null };
    const slip = either(diagnose(exercise, value), words.several);
    const forms = isClose(exercise.checkpoint, value, 0.005) ? words.plain : words.withCheckpoint;
    const form = slip ? forms.named : value > exercise.answer ? forms.high : forms.low;
    const message = filled(words.failed, { why: filled(form, { value: written(value), why: slip?.why }) });
    return { status: "failed", message, mistake: slip?.code ?? null };
  };
})();

// The value of a number, or of a sum such as 150 / (150 + 8). Throws a RangeError that says what to do.
function readSum(text) {
  const refuse = (why = tr("Type a number like `0.25`, or a sum like `30 / (30 + 90)`.")) => {
    throw new RangeError(why);
  };
  const thousands = /(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])/g; // as the course prints them
  const halfWidth = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replaceAll("。", ".");
  const plain = halfWidth.replace(/^\s*answer\s*=/i, "").replace(thousands, (all) => all.replaceAll(",", ""));
  if (plain.includes(",")) refuse(tr("Write the number without a comma, like `0.25` or `1500`."));
  if (plain.includes("%")) refuse(tr("Leave out the % sign. For a share, write `0.25` and not 25%."));
  const signs = { "×": "*", x: "*", "÷": "/", "−": "-", "–": "-", "^": "**" };
  const parts = plain.match(/(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|\*\*|\S/gi) ?? [];
  const tokens = parts.map((part) => signs[part] ?? part);
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();

  function sum() {
    let total = product();
    for (let sign; (sign = take("+", "-")); ) total += sign === "+" ? product() : -product();
    return total;
  }
  function product() {
    let total = power();
    for (let sign; (sign = take("*", "/")); ) {
      const next = power();
      if (sign === "/" && next === 0) refuse(tr("That sum divides by zero."));
      total = sign === "*" ? total * next : total / next;
    }
    return total;
  }
  function power() {
    if (take("-")) return -power();
    if (take("+")) return power();
    const isBracketed = take("(");
    const base = isBracketed ? sum() : Number(tokens.shift());
    if (Number.isNaN(base) || (isBracketed && !take(")"))) refuse();
    return take("**") ? base ** power() : base;
  }

  const value = sum();
  return tokens.length || !Number.isFinite(value) ? refuse() : value || 0;
}

// Writing numbers so that what is printed is true as printed.

const formats = [];
function written(number, decimals = 0) {
  formats[decimals] ??= new Intl.NumberFormat("en", { maximumFractionDigits: decimals });
  return formats[decimals].format(number);
}

const MOST_DECIMALS = 15;
const rounded = (number, decimals) => Number(number.toFixed(decimals));
const withoutNoise = (count) => (count % 1 ? Number(count.toPrecision(10)) : count); // as in _rounding.py
const isExact = (number, decimals) => Math.abs(rounded(number, decimals) - number) <= 1e-12 * number;

// How many decimals show this many digits of a number.
const decimalsFor = (number, digits) =>
  Math.min(MOST_DECIMALS, Math.max(0, digits - 1 - Math.floor(Math.log10(number))));

// The fewest decimals, from `least` up, that pass a test.
function fewestDecimals(least, passes) {
  let decimals = least;
  while (decimals < MOST_DECIMALS && !passes(decimals)) decimals++;
  return decimals;
}

// Only none and all are written as 0 and 1.
function writtenRate(rate) {
  return rate.toFixed(fewestDecimals(3, (decimals) => rounded(rate, decimals) % 1 || isExact(rate, 0)));
}

const percent = (share) => `${written(100 * share, decimalsFor(100 * Math.min(share, 1 - share), 2))}%`;

// Counts that are not whole get the decimals that it takes for their division to give the rate.
function writtenFraction(top, bottom, least) {
  const decimals = fewestDecimals(least, (each) =>
    !bottom || writtenRate(rounded(top, each) / rounded(bottom, each)) === writtenRate(top / bottom));
  return [top, bottom].map((count) => written(rounded(count, decimals), decimals)).join(" / ");
}

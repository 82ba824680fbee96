// As helpers/language.py, for the explorer and the site. A page may set `catalogue` before this runs.

// The text in the reader's language, cut at its named blanks, with each blank's value in its place.
function trParts(text, blanks = {}) {
  const parts = (globalThis.catalogue?.[text] ?? text).split(/\{(\w+)\}/);
  return parts.map((part, n) => (n % 2 ? blanks[part] : part));
}

const tr = (text, blanks) => trParts(text, blanks).join("");

// Talking to the page that frames this one, whose side is in embed.html.

const setTheme = (dark) => document.documentElement.classList.toggle("dark", dark);
let onSlide = false;

function reportHeight() {
  parent.postMessage({ height: innerWidth && Math.ceil(main.getBoundingClientRect().height) }, "*");
}

function isUsed({ key, target }) {
  if (/^(Tab|Enter|Shift|F\d+)$/.test(key)) return true;
  if (target.type === "range" || target.type === "radio") return /^(ArrowLeft|ArrowRight|Home|End)$/.test(key);
  return target.matches("input") && !/^(PageUp|PageDown|Escape| )$/.test(key);
}

// A click gives this page the keyboard, so it hands the presenter's keys back to the deck.
addEventListener("keydown", (event) => {
  if (!onSlide || event.ctrlKey || event.metaKey || event.altKey || isUsed(event)) return;
  event.preventDefault();
  const { key, code, keyCode, shiftKey } = event;
  parent.postMessage({ pressed: { key, code, keyCode, shiftKey } }, "*");
});

if (parent === window) {
  setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
} else {
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || typeof data.dark !== "boolean") return;
    onSlide = data.onSlide;
    setTheme(data.dark);
    redraw(); // a frame that is out of sight hears of no resizing, but may be printed
    reportHeight();
  });
  new ResizeObserver(reportHeight).observe(main);
  parent.postMessage({ hello: true }, "*");
}

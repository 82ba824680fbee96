// A lesson's page: its exercises and guesses as they were left, the tally, and the downloads.

// A page opened from a file cannot fetch its neighbours, but it may run them as scripts.
// Such a script calls beyondAccuracyData with its contents.
function loadData(address) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.addEventListener("data", (event) => resolve(event.detail));
    script.addEventListener("error", reject);
    document.head.append(script);
  });
}

function beyondAccuracyData(detail) {
  document.currentScript.dispatchEvent(new CustomEvent("data", { detail }));
}

document.addEventListener("DOMContentLoaded", () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const lessonAt = (address) => new URL(address).pathname.split("/").at(-1).replace(".html", "");
  const lesson = lessonAt(location.href);
  const forms = all("form.ba-answer");
  const tally = document.querySelector(".ba-tally");

  function count() {
    const passed = forms.filter((form) => form.dataset.status === "passed").length;
    tally.textContent = tr("You have passed {passed} of the {asked} exercises checked on this page.", { passed, asked: forms.length });
    return { passed, of: forms.length };
  }

  function markContents() {
    for (const link of all(".bd-sidenav a, .toctree-wrapper a")) {
      const { passed, of } = memory.get(`${lessonAt(link.href)}/tally`) ?? {};
      link.dataset.tally = passed ? (passed === of ? "✓ " : "") + tr("{passed} of {asked}", { passed, asked: of }) : "";
    }
  }

  for (const form of forms) {
    const key = `${lesson}/answer/${form.id}`;
    makeAnswerable(form, memory.get(key), (state) => {
      memory.set(key, state);
      memory.set(`${lesson}/tally`, count());
      markContents();
    });
  }
  if (forms.length) count();
  markContents();

  for (const guess of all(".ba-guess")) {
    const key = `${lesson}/guess/${guess.id}`;
    guess.open = memory.get(key) ?? false;
    guess.addEventListener("toggle", () => memory.set(key, guess.open));
  }

  for (const button of all("[data-clear]")) {
    const isAll = button.dataset.clear === "all";
    button.addEventListener("click", () => {
      if (!confirm(isAll ? tr("Clear your answers on every page?") : tr("Clear your answers on this page?"))) return;
      memory.clear(isAll ? "" : `${lesson}/`);
      location.reload();
    });
  }

  // The theme loads search on every page, so Sphinx takes each for the page of results.
  const results = document.getElementById("search-results");
  if (results) {
    // Sphinx stores the words for the next page, however that is reached. Only a result should.
    results.addEventListener("click", ({ target }) => {
      const link = target.closest("a");
      if (link) memory.set("search-result", lessonAt(link.href));
    });
  } else if (memory.get("search-result") === lesson) {
    SphinxHighlight.highlightSearchWords();
    setTimeout(() => {
      // A hint, a solution or the result of a guess is the visitor's to open.
      for (const fold of all("article details.hide")) fold.open ||= fold.matches(":has(.highlighted)");
      all("article .highlighted").find((each) => each.checkVisibility())?.scrollIntoView({ block: "center" });
    }, 50); // Sphinx marks the words 10 ms after it is asked
  }
  memory.clear("search-result");

  // On a phone the contents are a drawer, which would stay over the heading that was chosen.
  for (const drawer of all("dialog")) {
    drawer.addEventListener("click", ({ target }) => target.closest("a[href^='#']") && drawer.close());
  }

  // From a file address, a browser shows a notebook's JSON instead of saving it.
  for (const link of location.protocol === "file:" ? all("a[download]") : []) {
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      const notebook = new Blob([await loadData(`${link.href}.js`)], { type: "application/x-ipynb+json" });
      const copy = { href: URL.createObjectURL(notebook), download: link.download };
      Object.assign(document.createElement("a"), copy).click();
    });
  }
});

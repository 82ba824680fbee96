// The practice page: draws a question from the bank that tools/website/practice.py wrote.
document.addEventListener("DOMContentLoaded", () => {
  const page = document.querySelector(".ba-practice");
  const { kinds, eachKind, weights } = JSON.parse(page.querySelector("script").textContent);
  const [upto, place, next] = ["select", ".ba-question", ".ba-next"].map((name) => page.querySelector(name));
  const state = memory.get("practice/state") ?? { turns: {}, asked: 0, right: 0 };
  const passed = (kind) =>
    kind.practises.map((id) => memory.get(`${kind.page}/answer/${id}`)?.verdict?.status === "passed");

  function save() {
    memory.set("practice/state", state);
    const tally = state.asked ? tr("Right first time: {right} of {asked}.", state) : "";
    document.querySelector(".ba-tally").textContent = tally;
  }

  function draw() {
    const reached = kinds.filter((kind) => kind.lesson <= upto.value && kind.name !== state.kind);
    const weight = (kind) =>
      weights[state.missed?.[kind.name] ? "missed" : passed(kind).every(Boolean) ? "passed" : "unpassed"];
    const lots = reached.flatMap((kind) => Array(weight(kind)).fill(kind));
    const { name } = lots[Math.floor(Math.random() * lots.length)];
    // Each kind goes through all its questions before one comes round again.
    state.turns[name] = ((state.turns[name] ?? Math.floor(Math.random() * eachKind)) + 1) % eachKind;
    Object.assign(state, { kind: name, saved: null, isCounted: false });
  }

  function count(isRight) {
    if (state.isCounted) return;
    state.isCounted = true;
    state.asked += 1;
    state.right += isRight;
    state.missed = { ...state.missed, [state.kind]: !isRight };
    save();
  }

  function onChange(saved) {
    if (saved.verdict) count(saved.verdict.status === "passed");
    state.saved = saved;
    save();
  }

  async function show() {
    save();
    const address = () => `../practice/${state.kind}-${state.turns[state.kind]}.js`;
    const wanted = address();
    try {
      const html = await loadData(wanted);
      if (wanted !== address()) return; // another was asked for meanwhile
      place.innerHTML = html; // the site's own, and never anything that a visitor typed
      makeAnswerable(place.querySelector("form"), state.saved, onChange);
      place.querySelector("details:last-child").addEventListener("toggle", () => count(false)); // the solution
    } catch {
      place.textContent = tr("That question could not be loaded. Look at your connection, and ask for another.");
    }
  }

  next.addEventListener("click", async () => {
    draw();
    await show();
    place.focus({ preventScroll: true });
    place.scrollIntoView();
  });
  upto.addEventListener("change", () => {
    state.upto = upto.value;
    draw();
    show();
  });

  const begun = kinds.filter((kind) => passed(kind).some(Boolean)).map((kind) => kind.lesson);
  upto.value = state.upto ?? begun.sort().at(-1) ?? upto.value;
  if (!state.kind) draw();
  show();
});

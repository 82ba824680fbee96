// One exercise's form: reads the answer, has it judged, and shows the verdict.

// Each line is a paragraph and `backticks` mark code. It may quote the visitor, so it stays text.
function paragraphsOf(message) {
  return message.split("\n").map((line) => {
    const paragraph = document.createElement("p");
    line.split(/`([^`]+)`/).forEach((part, n) => {
      paragraph.appendChild(document.createElement(n % 2 ? "code" : "span")).textContent = part;
    });
    return paragraph;
  });
}

// `saved` is an earlier { answer, verdict }, and onChange is given each new one.
function makeAnswerable(form, saved, onChange) {
  const exercise = JSON.parse(form.querySelector("script").textContent);
  const field = form.elements.answer;
  const isCode = field.type === "textarea";
  const [output, progress] = [".ba-verdict", "progress"].map((name) => form.querySelector(name));
  const unjudged = (message) => ({ status: "not attempted", message });
  let verdict = null;
  let isBusy = false;

  function show(shown) {
    let message = shown?.message ?? "";
    for (const [old, now] of Object.entries(exercise.rewordings)) message = message.replace(old, now);
    form.dataset.status = shown?.status ?? "";
    output.replaceChildren(...(message ? paragraphsOf(message) : []));
    if (shown?.printed) {
      output.append(...paragraphsOf("Your other lines showed:"));
      output.appendChild(document.createElement("pre")).textContent = shown.printed;
    }
    if (isCode) form.querySelector(".ba-offer").hidden = !shown?.needsNotebook;
  }

  function showProgress(loaded) {
    const isLoading = loaded !== undefined;
    const doing = isLoading ? "Loading Python. The first time, this is about 18 MB." : "Checking…";
    if (output.textContent !== doing) show(unjudged(doing));
    progress.hidden = !isLoading;
    if (loaded > 0 && loaded < 1) progress.value = loaded;
    else progress.removeAttribute("value");
  }

  function judge(answer) {
    if (isCode) {
      showProgress();
      return verdictOnCode({ id: form.id, code: answer, given: exercise.given }, showProgress);
    }
    if (exercise.verdicts) return exercise.verdicts[answer] ?? unjudged("Choose an answer first.");
    if (!answer.trim()) return unjudged("Type a number first, or open a hint.");
    try {
      return verdictOnNumber(exercise.number, readSum(answer));
    } catch (error) {
      return unjudged(error.message);
    }
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    verdict = await judge(field.value);
    isBusy = false;
    if (isCode) progress.hidden = true;
    show(verdict);
    output.scrollIntoView({ block: "nearest" });
    onChange({ answer: field.value, verdict: verdict.status === "not attempted" ? null : verdict });
  });
  form.addEventListener("input", () => {
    // A function is mended with its verdict in view. Beside a new number, the old one would mislead.
    if (!isCode) show((verdict = null));
    onChange({ answer: field.value, verdict });
  });

  if (saved) {
    field.value = saved.answer;
    show((verdict = saved.verdict));
  }
  if (isCode) makeEditor(field);
  form.querySelector("button").disabled = false;
}

// One exercise's form: reads the answer, has it judged, and shows the verdict.

// As helpers.exercises.as_html. It may quote the visitor, so it stays text.
function paragraphsOf(message, markup) {
  return message.split("\n").map((line) => {
    const paragraph = document.createElement("p");
    line.split(new RegExp(markup)).forEach((part, n) => {
      const tag = ["span", "code", "em"][n % 3];
      if (part) paragraph.appendChild(document.createElement(tag)).textContent = part;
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
  let judged = saved;
  // A verdict belongs to the answer that earned it, and to no other.
  const verdict = () => (judged?.answer === field.value ? judged.verdict : null);
  let isBusy = false;

  function show(shown) {
    const message = shown?.message;
    form.dataset.status = (verdict() ?? shown)?.status ?? "";
    output.replaceChildren(...(message ? paragraphsOf(message, exercise.markup) : []));
    if (shown?.printed) {
      output.append(...paragraphsOf(tr("Your other lines showed:"), exercise.markup));
      output.appendChild(document.createElement("pre")).textContent = shown.printed;
    }
    if (isCode) form.querySelector(".ba-offer").hidden = !shown?.needsNotebook;
  }

  function showProgress(loaded) {
    const isLoading = loaded !== undefined;
    const doing = isLoading ? tr("Loading Python. The first time, this is about 18 MB.") : tr("Checking…");
    if (output.textContent !== doing) show(unjudged(doing));
    progress.hidden = !isLoading;
    if (loaded > 0 && loaded < 1) progress.value = loaded;
    else progress.removeAttribute("value");
  }

  function judge(answer) {
    if (isCode) {
      showProgress();
      const boxes = [...document.querySelectorAll(".ba-answer textarea")];
      const earlier = boxes.slice(0, boxes.indexOf(field)).map((box) => box.value);
      return verdictOnCode({ id: form.id, code: answer, given: [...earlier, exercise.given] }, showProgress);
    }
    if (exercise.verdicts) return exercise.verdicts[answer] ?? unjudged(tr("Choose an answer first."));
    if (!answer.trim()) return unjudged(tr("Type a number first, or open a hint."));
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
    const answer = field.value;
    const result = await judge(answer);
    if (result.status !== "not attempted") judged = { answer, verdict: result };
    isBusy = false;
    if (isCode) progress.hidden = true;
    show(answer === field.value ? result : null);
    output.scrollIntoView({ block: "nearest" });
    onChange({ answer: field.value, verdict: verdict() });
  });
  form.addEventListener("input", () => {
    // A function is mended with its faults in view. Any other old verdict would mislead.
    if (!isCode || form.dataset.status !== "failed" || verdict()) show(verdict());
    onChange({ answer: field.value, verdict: verdict() });
  });

  if (saved) {
    field.value = saved.answer;
    if (saved.verdict && !isCode) judged = { ...saved, verdict: judge(saved.answer) }; // in today's words
    show(verdict());
  }
  if (isCode) makeEditor(field);
  form.querySelector("button").disabled = false;
}

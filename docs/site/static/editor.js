// Makes a text box fit for a few lines of Python: it grows, indents, and never traps the keyboard.
function makeEditor(box) {
  const INDENT = "    ";
  let isEditing = false; // someone who is only tabbing through the page passes straight on
  const lineSoFar = () => box.value.slice(0, box.selectionStart).split("\n").at(-1);
  const fit = () => (box.rows = box.value.split("\n").length + 1);
  // execCommand, unlike setting the value, can be undone.
  const insert = (text) => document.execCommand("insertText", false, text);
  let isInserting = false;

  box.addEventListener("beforeinput", (event) => {
    const line = lineSoFar();
    const isCaret = box.selectionStart === box.selectionEnd;
    if (event.inputType === "insertLineBreak" && !isInserting) {
      const deeper = /^[^#]*:\s*(#.*)?$/.test(line) ? INDENT : "";
      isInserting = true;
      if (insert(`\n${line.match(/^ */)[0]}${deeper}`)) event.preventDefault();
      isInserting = false;
    } else if (event.inputType === "deleteContentBackward" && isCaret && /^( {4})+$/.test(line)) {
      box.selectionStart -= INDENT.length;
    }
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      box.form.requestSubmit();
      isEditing = false;
    } else if (event.key === "Escape") {
      isEditing = false;
    } else if (event.key === "Tab" && !event.shiftKey && isEditing && !lineSoFar().trim()) {
      event.preventDefault();
      box.selectionEnd = box.selectionStart;
      insert(INDENT);
    }
  });
  for (const type of ["input", "pointerup"]) box.addEventListener(type, () => (isEditing = true));
  box.addEventListener("blur", () => (isEditing = false));
  box.addEventListener("input", fit);
  fit();
}

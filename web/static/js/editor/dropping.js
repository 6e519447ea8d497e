// Files that are dropped anywhere on the page, and rows that are pasted.

import { page } from "../page.js";

const HIDDEN = /^(\.|__pycache__$|node_modules$)/;

export const asPasted = (text) => ["pasted.tsv", new File([text], "pasted.tsv")];

export const chosenIn = (input) =>
  [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);

/** `take` is given a list of names and files. A folder's files are named by their paths. */
export function onArrival(take) {
  const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
  const highlight = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(false);
    const found = await Promise.all([...event.dataTransfer.items].map(filesOf));
    take(found.flat());
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData.getData("text/plain");
    const isTyped = target.closest?.("input, textarea, dialog");
    if (!isTyped && text.includes("\n") && page.kind !== "code") take([asPasted(text)]);
  });
}

function filesOf(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return filesIn(entry);
  return file ? [[file.name, file]] : [];
}

async function filesIn(entry) {
  if (HIDDEN.test(entry.name)) return [];
  if (entry.isFile) {
    return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  }
  const [reader, found] = [entry.createReader(), []];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return found.flat();
    found.push(...(await Promise.all(some.map(filesIn))));
  }
}

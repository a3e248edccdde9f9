// The command box. Enter sends the line exactly as it stands, unless the arrow keys have picked a suggestion.

import { ask } from "./connection.js";
import { byId, make } from "./dom.js";
import { markdown } from "./markdown.js";

const LARGEST_UPLOAD = 10 * 2 ** 20; // Discord's own limit
const NOTHING = { suggestions: [], hint: "" };
const line = byId("line");
const list = byId("suggestions");
const file = byId("file");
let offered = NOTHING;
let picked = -1;
let completing = Promise.resolve();
let turn = 0; // counts changes to the line, so that suggestions for an older one are dropped
let awaited = false; // suggestions are on their way
let onSend;

const beforeCaret = () => line.value.slice(0, line.selectionEnd);

export function refuse(text) {
  byId("refusal").replaceChildren(...markdown(text));
}

function pick(index) {
  picked = index;
  [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === index));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  if (index < 0) line.removeAttribute("aria-activedescendant");
  else line.setAttribute("aria-activedescendant", list.children[index].id);
}

function offer(completion) {
  offered = completion;
  awaited = false;
  const { suggestions, hint } = completion;
  list.replaceChildren(...suggestions.map((suggestion, index) =>
    make("li", { id: `suggestion-${index}`, role: "option", onclick: () => awaited || accept(suggestion) },
      make("b", {}, suggestion.label), make("span", {}, suggestion.detail))));
  list.scrollTop = 0;
  byId("hint").replaceChildren(make("span", {}, hint),
    make("span", { className: "keys" }, suggestions.length ? "Tab completes · Enter sends" : "Enter sends"));
  byId("popup").hidden = !suggestions.length && !hint;
  line.setAttribute("aria-expanded", suggestions.length > 0);
  line.ariaBusy = false;
  pick(-1);
}

function close() {
  turn += 1;
  offer(NOTHING);
}

function fit() {
  line.style.height = "auto";
  line.style.height = `${line.scrollHeight}px`;
}

// One request at a time: whatever is typed meanwhile is asked about once.
function suggest() {
  turn += 1;
  const mine = turn;
  awaited = true;
  line.ariaBusy = true;
  pick(-1);
  completing = completing.then(async () => {
    if (mine !== turn) return;
    const { completion } = await ask("complete", { line: beforeCaret() });
    if (mine !== turn) return;
    offer(completion ?? NOTHING);
    byId("upload").hidden = !completion?.takes_file;
  });
}

function changed() {
  refuse("");
  fit();
  suggest();
}

function accept(suggestion) {
  const rest = line.value.slice(line.selectionEnd).replace(/^\S*\s*/, "");
  line.value = suggestion.line + (rest && !suggestion.line.endsWith(" ") ? ` ${rest}` : rest);
  line.setSelectionRange(suggestion.line.length, suggestion.line.length);
  changed();
}

async function acceptFirst() {
  const mine = turn;
  await completing;
  if (mine === turn && offered.suggestions.length) accept(offered.suggestions[0]);
}

export function fill(text) {
  line.value = text;
  refuse("");
  close();
  fit();
}

export const focusBox = () => line.focus();

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

async function submit(text) {
  const [chosen] = byId("upload").hidden ? [] : file.files;
  if (!chosen) return onSend(text, null);
  if (chosen.size > LARGEST_UPLOAD) return "🚫 That file is over 10 MiB, which is more than Discord takes.";
  const data = await base64(chosen).catch(() => null);
  return data === null ? "🚫 That file could not be read. Choose it again." : onSend(text, [chosen.name, data]);
}

// A line that is refused comes back, to be mended.
async function send() {
  const text = line.value;
  if (!text.trim()) return;
  fill("");
  const refusal = await submit(text);
  if (!refusal) {
    file.value = "";
    byId("upload").hidden = true;
    return;
  }
  if (!line.value) fill(text);
  refuse(refusal);
  const { completion } = await ask("complete", { line: text });
  if (line.value === text) byId("upload").hidden = !completion?.takes_file;
}

function onKey(event) {
  const count = awaited ? 0 : offered.suggestions.length;
  const completes = event.key === "Tab" && !event.shiftKey && (count > 0 || awaited);
  if (event.isComposing) return;
  if (picked >= 0 && (event.key === "Enter" || completes)) accept(offered.suggestions[picked]);
  else if (event.key === "Enter") send();
  else if (completes) acceptFirst();
  else if (event.key === "ArrowDown" && count) pick((picked + 1) % count);
  else if (event.key === "ArrowUp" && count) pick((picked < 1 ? count : picked) - 1);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
}

// `sent` takes a line and its file, and gives the refusal, if there is one.
export function setUpBox(sent) {
  onSend = sent;
  line.oninput = changed;
  line.onkeydown = onKey;
  line.onblur = close;
  line.onclick = close; // the caret has moved, so the suggestions are no longer for its place
  line.onkeyup = (event) => ["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key) && close();
  file.onchange = () => {
    refuse("");
    focusBox();
  };
  byId("popup").onmousedown = (event) => event.preventDefault(); // the box keeps the focus
  byId("box").onsubmit = (event) => {
    event.preventDefault();
    focusBox();
    send();
  };
  addEventListener("resize", fit);
}

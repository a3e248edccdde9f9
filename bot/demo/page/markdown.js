// Discord's Markdown, with its mentions and timestamps.

import { make } from "./dom.js";

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const relative = new Intl.RelativeTimeFormat("en");
let mentions = {};
let now = 0;

export function setMentions(names) {
  mentions = names;
}

// The simulated time, in seconds, which stands still while the demo waits.
export function setTime(seconds) {
  now = seconds;
  for (const node of document.querySelectorAll("time")) tell(node);
}

function tell(node) {
  const left = Math.ceil(Date.parse(node.dateTime) / 1000 - now);
  const [unit, size] = UNITS.find(([, seconds]) => Math.abs(left) >= seconds) ?? UNITS.at(-1);
  const text = relative.format(Math.round(left / size), unit);
  if (node.textContent !== text) node.textContent = text;
  return node;
}

const styled = (tag) => (match) => make(tag, {}, ...inline(match[1]));

// Tried in this order at each place in a line.
const SPANS = [
  [/\\([^\p{L}\p{N}\s])/uy, (match) => match[1]],
  [/`([^`]+)`/y, (match) => make("code", {}, match[1])],
  [/<t:(\d{1,12}):R>/y, (match) => tell(make("time", { dateTime: new Date(match[1] * 1000).toISOString() }))],
  [/<(?:@[!&]?|#)(\d+)>/y, (match) => make("span", { className: "mention" }, mentions[match[1]] ?? "@unknown")],
  [/<(\/[a-z ]+):\d+>/y, (match) => make("button", { type: "button", className: "mention" }, match[1])],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/y, styled("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/y, styled("u")],
  [/~~((?:\\.|[^\\])+?)~~/y, styled("s")],
  [/\*(?=\S)((?:\\.|[^\\*])+)\*/y, styled("em")],
  [/\b_((?:\\.|[^\\_])+)_\b/y, styled("em")],
  [/.[^\\`<*_~]*/suy, (match) => match[0]],
];

function inline(text) {
  const nodes = [];
  let at = 0;
  while (at < text.length) {
    for (const [pattern, build] of SPANS) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      nodes.push(build(match));
      at += match[0].length;
      break;
    }
  }
  return nodes;
}

const LINES = [[/^-# /, "small"], [/^#{1,3} /, "heading"], [/^> /, "quote"], [/^ *[-*] /, "item"], [/^/, "line"]];

function line(text) {
  const [opening, className] = LINES.find(([pattern]) => pattern.test(text));
  return make("div", { className }, ...inline(text.replace(opening, "")));
}

export function markdown(text) {
  const pieces = text.split(/^```\w*\n([^]*?)\n?```$\n?/m); // every second one is a block of code
  return pieces.flatMap((piece, index) => {
    if (index % 2) return make("pre", {}, piece);
    return piece ? piece.trimEnd().split("\n").map(line) : [];
  });
}

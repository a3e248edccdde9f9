// The messages. On a wide screen the pinned ones stand beside the channel, so that the board is always in view.

import { fileAddress } from "./connection.js";
import { arrange, byId, make } from "./dom.js";
import { markdown } from "./markdown.js";

const STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };
const channel = byId("channel");
const wide = matchMedia("(min-width: 900px) and (min-height: 501px)");
let drawn = new Map();
let messages = [];
let onPress;
let following = true; // the newest message is kept in view until the visitor scrolls away
let keptAt = 0;
let news; // the first of the messages that came last
let ringed;

function embed({ text, colour, picture }) {
  const image = picture && make("img", { src: fileAddress(picture.id), alt: picture.alt });
  const node = make("div", { className: "embed" }, ...markdown(text), image);
  node.style.borderColor = colour;
  return node;
}

function body(message) {
  const badge = (text, className = "badge") => make("span", { className }, text);
  return [
    message.caption && make("div", { className: "caption" }, message.caption),
    make("div", { className: "author" }, make("b", {}, "Corpsman"), badge("APP", "app"),
      message.pinned && badge("The board, pinned"), message.private && badge("Only you can see this")),
    make("div", { className: "text" }, ...markdown(message.text)),
    ...message.embeds.map(embed),
    ...message.files.map(({ id, name }) =>
      make("a", { className: "file", href: fileAddress(id), download: name }, `Download ${name}`)),
  ].filter(Boolean);
}

// A menu goes back to its title after a pick. An edit that leaves its choices as they were does not close it.
function drawMenu(row, { placeholder, options, custom_id: id }, messageId) {
  const source = JSON.stringify(options);
  if (row.firstChild?.dataset.source !== source) {
    const title = make("option", { value: "", hidden: true }, placeholder);
    const choices = options.map(({ value, label }) => make("option", { value }, label));
    row.replaceChildren(make("select", { ariaLabel: placeholder }, title, ...choices));
  }
  const menu = row.firstChild;
  Object.assign(menu.dataset, { source, id });
  menu.onchange = (event) => {
    onPress(messageId, id, event, menu.value);
    menu.value = "";
  };
  return row;
}

// An edit reuses the buttons whose labels stay, so none is swapped from under a finger.
function drawRow(row, buttons, messageId) {
  if (buttons[0].options) return drawMenu(row, buttons[0], messageId);
  const spare = [...row.querySelectorAll("button")];
  arrange(row, buttons.map(({ label, style, disabled, custom_id: id }) => {
    const index = spare.findIndex((each) => each.textContent === label);
    const [button] = index < 0 ? [make("button", { type: "button" }, label)] : spare.splice(index, 1);
    button.dataset.id = id;
    const onclick = (event) => onPress(messageId, id, event);
    return Object.assign(button, { className: STYLES[style], disabled, onclick });
  }));
  return row;
}

function draw(message) {
  const parts = drawn.get(message.id) ?? { node: make("article", {}, make("div"), make("div")) };
  const [top, bottom] = parts.node.children;
  const { rows, ...rest } = message;
  const source = JSON.stringify(rest);
  if (parts.source !== source) top.replaceChildren(...body(message));
  parts.source = source;
  parts.node.classList.toggle("private", message.private);
  parts.node.classList.toggle("pinned", message.pinned);
  arrange(bottom, rows.map((buttons, index) =>
    drawRow(bottom.children[index] ?? make("div", { className: "row" }), buttons, message.id)));
  return parts;
}

function place() {
  const docked = (message) => message.pinned && wide.matches;
  const nodes = (some) => some.map((message) => drawn.get(message.id).node);
  arrange(byId("pinned"), nodes(messages.filter(docked)));
  arrange(byId("messages"), nodes(messages.filter((message) => !docked(message))));
  byId("show-board").hidden = wide.matches || !messages.some((message) => message.pinned);
}

const newestTop = () => (news?.parentElement === byId("messages") ? news.offsetTop : channel.scrollHeight);
const isAtEnd = () => channel.scrollHeight - channel.scrollTop - channel.clientHeight <= 1;

// What is taller than the window is read from its top, unless that would hide its ringed control.
function keepUp() {
  if (!following) return;
  channel.scrollTop = newestTop();
  if (channel.contains(ringed) && !isRingBuried()) ringed.scrollIntoView({ block: "nearest" });
  keptAt = channel.scrollTop;
}

function noteScroll() {
  following = isAtEnd() || (following && channel.scrollTop === keptAt);
  if (newestTop() <= channel.scrollTop + channel.clientHeight) byId("newer").hidden = true;
}

export function showNewest() {
  following = true;
  byId("newer").hidden = true;
  keepUp();
}

function scrollTo(node) {
  following = false;
  node.scrollIntoView({ block: "end" });
}

export const isRingBuried = () => channel.contains(ringed) && ringed.offsetTop < newestTop();

export const showRing = () => scrollTo(ringed);

export function ring(message, id) {
  ringed?.classList.remove("beckons");
  ringed = drawn.get(message)?.node.querySelector(`[data-id="${id}"]`);
  ringed?.classList.add("beckons");
  keepUp();
}

// News waits for someone who is still reading further up.
export function showMessages(shown, afresh) {
  const first = afresh ? shown.at(-1) : shown.find((message) => !drawn.has(message.id));
  if (first) following &&= isAtEnd();
  if (first && !afresh) byId("welcome").hidden = true;
  if (afresh) drawn.clear();
  messages = shown;
  drawn = new Map(messages.map((message) => [message.id, draw(message)]));
  place();
  if (!first) return;
  news = drawn.get(first.id).node;
  if (afresh || following) showNewest();
  else byId("newer").hidden = false;
}

export function setUpChannel(pressed) {
  onPress = pressed;
  wide.onchange = place;
  byId("newer").onclick = showNewest;
  byId("show-board").onclick = () => scrollTo([...document.querySelectorAll(".pinned")].at(-1));
  // A picture that loads, or a box that grows, must not push the newest message out of view.
  const resized = new ResizeObserver(keepUp);
  resized.observe(channel);
  resized.observe(byId("messages"));
  channel.onscroll = noteScroll;
}

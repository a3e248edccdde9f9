// Puts the page together: the visitor's seat, the guide's next step, and starting again.

import { fill, focusBox, refuse, setUpBox } from "./box.js";
import { isRingBuried, ring, setUpChannel, showMessages, showNewest, showRing } from "./channel.js";
import { ask, connect } from "./connection.js";
import { byId, make } from "./dom.js";
import { closeForm, openForm } from "./form.js";
import { markdown, setMentions, setTime } from "./markdown.js";

const hasMouse = matchMedia("(pointer: fine)").matches; // on a phone, the focus would bring up the keyboard
let view = {};
let shownStep;
let pressing = false;

// A notice takes the place of the game.
function showNotice(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
  document.querySelector("main").hidden = Boolean(text);
  if (text) closeForm();
}

function restart(rules) {
  showNotice("Setting the scene…");
  view.leaving = true;
  ask("restart", { rules });
}

async function act(what, fields) {
  refuse(follow(await ask(what, fields)));
}

// The guide's button says all that it will do. It plays the others' parts, so the visitor keeps their seat.
function stepButton({ seat, line, press, picked, message }) {
  const isOwn = !seat || seat === view.seat;
  const fields = { seat, line, message, picked, button: press?.id };
  if (press && isOwn) return isRingBuried() && { label: ["Show me"], act: showRing };
  if (press) return { label: [`${seat}: ${press.label}`], act: () => act("press", fields) };
  return { label: [isOwn ? "Send " : `${seat}: `, make("code", {}, line)], act: () => act("command", fields) };
}

function showStep() {
  const { step } = view;
  ring(step.message, step.seat === view.seat && step.press?.id);
  const offer = step.line && stepButton(step);
  const source = JSON.stringify([step, view.seat, Boolean(offer)]);
  if (source !== shownStep) { // or a screen reader would read it out again
    byId("step").replaceChildren(...markdown(step.text));
    byId("take-step").replaceChildren(...offer.label ?? []);
  }
  shownStep = source;
  byId("guide").dataset.step = step.name;
  byId("take-step").hidden = !offer;
  byId("take-step").onclick = (event) => once(event, offer.act);
}

function show(next) {
  const isNewTable = next.table !== view.table;
  if (view.leaving && !isNewTable) return;
  const afresh = isNewTable || next.seat !== view.seat;
  view = next;
  sessionStorage.setItem("place", JSON.stringify({ seat: view.seat, table: view.table }));
  showNotice("");
  if (isNewTable) {
    byId("seat").replaceChildren(...view.seats.map((seat) => make("option", {}, seat)));
    closeForm();
    fill("");
    byId("welcome").hidden = false;
    if (hasMouse) focusBox();
  }
  if (afresh) byId("seat").value = view.seat;
  byId("rules").textContent = byId("again").querySelector(`[value=${view.rules}]`).textContent;
  setMentions(view.mentions);
  setTime(view.now);
  showMessages(view.messages, afresh);
  showStep();
}

function follow({ form, refusal }) {
  if (form) openForm(form, showNewest);
  else if (!refusal) showNewest();
  return refusal;
}

// A double click is one press: the second would land on whatever the first has brought.
async function once(event, deed) {
  if (pressing || event.detail > 1) return;
  pressing = true;
  await deed();
  pressing = false;
  const byMouse = event.detail > 0;
  if (hasMouse && (byMouse || !event.target.offsetParent)) focusBox();
}

setUpChannel((message, button, event, picked) => once(event, () => act("press", { message, button, picked })));
setUpBox(async (line, file) => follow(await ask("command", { line, file })));
byId("seat").onchange = (event) => act("sit", { seat: event.target.value, table: view.table });
byId("restart").onclick = () => byId("again").showModal();
byId("again").onsubmit = ({ submitter }) => submitter.value && restart(submitter.value);
addEventListener("click", ({ target }) => { // a command's mention starts its line, as in Discord
  if (!target.matches("button.mention")) return;
  closeForm();
  fill(`${target.textContent} `);
  focusBox();
});
addEventListener("hashchange", () => location.reload());
addEventListener("resize", () => view.step && showStep());
connect({
  opened: () => ask("sit", JSON.parse(sessionStorage.getItem("place")) ?? { seat: "", table: "" }),
  view: show,
  time: setTime,
  closed: (why) => {
    view = { table: view.table };
    showNotice(why);
  },
});

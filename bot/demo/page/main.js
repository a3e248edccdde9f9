// Puts the page together: who the visitor is, the guide's next step, and starting again.

import { fill, focusBox, refuse, setUpBox } from "./box.js";
import { board, isBoardBuried, setUpChannel, showBoard, showMessages, showNewest } from "./channel.js";
import { ask, connect } from "./connection.js";
import { byId, make } from "./dom.js";
import { closeForm, openForm } from "./form.js";
import { markdown, setMentions, setTime } from "./markdown.js";

const NO_TOKEN = "This address lacks the demo’s key, or has an old one. "
  + "Open the whole address that “corpsman demo” printed in your terminal, with the part after the #.";
const ENDED = "The demo has ended. Run “corpsman demo” to play again.";
const hasMouse = matchMedia("(pointer: fine)").matches; // on a phone, the focus would bring up the keyboard
let view = {};
let shownStep;
let pressing = false;

// A notice takes the place of the game.
function showNotice(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
  for (const node of [document.querySelector("main"), byId("controls"), byId("restart")]) node.hidden = Boolean(text);
  if (!text) return;
  byId("show-board").hidden = true;
  closeForm();
}

async function sit(seat) {
  refuse("");
  await ask("sit", { seat, table: view.table });
}

function restart(rules) {
  showNotice("Setting the scene…");
  view.leaving = true;
  ask("restart", { rules });
}

async function sendAs(seat, line) {
  if (seat !== view.seat) await sit(seat);
  refuse(follow(await ask("command", { line, file: null })));
}

// The guide's button says all that it will do.
function stepButton({ seat: wanted, line, on_board: onBoard }) {
  const seat = wanted ?? view.seat;
  const lead = seat === view.seat ? "Send " : `As ${seat}, send `;
  if (line) return { label: [lead, make("code", {}, line)], act: () => sendAs(seat, line) };
  if (seat !== view.seat) return { label: [`Switch to ${seat}`], act: () => sit(seat) };
  return onBoard && isBoardBuried() ? { label: ["Show the board"], act: showBoard } : null;
}

function showStep() {
  const { step } = view;
  const offer = stepButton(step);
  const source = JSON.stringify([step, view.seat, Boolean(offer)]);
  if (source !== shownStep) { // or a screen reader would read it out again
    byId("step").replaceChildren(...markdown(step.text));
    byId("take-step").replaceChildren(...offer?.label ?? []);
  }
  shownStep = source;
  byId("guide").dataset.step = step.name;
  byId("take-step").hidden = !offer;
  byId("take-step").onclick = (event) => once(event, offer.act);
  document.querySelector(".beckons")?.classList.remove("beckons");
  if (step.on_board && step.seat === view.seat) board()?.querySelector(".success")?.classList.add("beckons");
}

function show(next) {
  const isNewTable = next.table !== view.table;
  if (view.leaving && !isNewTable) return;
  const isNewSeat = next.seat !== view.seat;
  view = next;
  sessionStorage.setItem("place", JSON.stringify({ seat: view.seat, table: view.table }));
  showNotice("");
  if (isNewTable) {
    byId("seat").replaceChildren(...view.seats.map((seat) => make("option", {}, seat)));
    closeForm();
    fill("");
    if (hasMouse) focusBox();
  }
  if (isNewTable || isNewSeat) byId("seat").value = view.seat;
  byId("rules").value = view.rules;
  setMentions(view.mentions);
  setTime(view.now);
  showMessages(view.messages, isNewTable || isNewSeat);
  showStep();
}

function follow({ form, refusal }) {
  if (form) openForm(form, showNewest);
  else if (!refusal) showNewest();
  return refusal;
}

// A double click is one press: the second would land on whatever the first has brought.
async function once(event, act) {
  if (pressing || event.detail > 1) return;
  pressing = true;
  await act();
  pressing = false;
  const byMouse = event.detail > 0;
  if (hasMouse && (byMouse || !event.target.offsetParent)) focusBox();
}

function press(message, button, event, picked = null) {
  once(event, async () => refuse(follow(await ask("press", { message, button, picked }))));
}

setUpChannel(press);
setUpBox(async (line, file) => follow(await ask("command", { line, file })));
byId("seat").onchange = (event) => sit(event.target.value);
byId("rules").onchange = (event) => restart(event.target.value);
byId("restart").onclick = () => restart(view.rules);
addEventListener("hashchange", () => location.reload());
addEventListener("resize", () => view.step && showStep());
connect({
  opened: () => ask("sit", JSON.parse(sessionStorage.getItem("place")) ?? { seat: "", table: "" }),
  view: show,
  time: setTime,
  closed: (wrongToken) => showNotice(wrongToken ? NO_TOKEN : ENDED),
});

// The bot's forms. One that is refused stays open, with what was entered.

import { ask } from "./connection.js";
import { byId, make } from "./dom.js";
import { markdown } from "./markdown.js";

const TEXT_INPUT = 4;
const PARAGRAPH = 2;
const dialog = byId("dialog");

function textBox({ custom_id: name, style, placeholder, value, required, max_length: maxLength }) {
  const properties = { name, required, maxLength, placeholder: placeholder ?? "", value: value ?? "" };
  return style === PARAGRAPH ? make("textarea", { ...properties, rows: 8 }) : make("input", properties);
}

function menu({ custom_id: name, options, required }) {
  const choices = options.map((each) => make("option", { value: each.value, selected: each.default }, each.label));
  return make("select", { name, required }, make("option", { value: "" }, "—"), ...choices);
}

function tickBoxes({ custom_id: name, options }) {
  return make("div", { className: "ticks" }, ...options.map((each) =>
    make("label", {}, make("input", { type: "checkbox", name, value: each.value, checked: each.default }), each.label)));
}

function field({ label, description, component }) {
  const title = component.required ? label : `${label} (optional)`;
  const hint = description && make("small", {}, description);
  if (component.max_values > 1) return make("fieldset", {}, make("legend", {}, title), hint, tickBoxes(component));
  const control = component.type === TEXT_INPUT ? textBox(component) : menu(component);
  return make("label", {}, make("b", {}, title), hint, control);
}

function entered(fields) {
  const data = new FormData(byId("form"));
  return Object.fromEntries(fields.map(({ component: { type, custom_id: name } }) =>
    [name, type === TEXT_INPUT ? data.get(name) : data.getAll(name).filter(Boolean)]));
}

// The browser checks the other controls itself.
function fault(fields, values) {
  for (const { label, component } of fields.filter((each) => each.component.max_values > 1)) {
    const count = values[component.custom_id].length;
    if (component.required && !count) return `🚫 ${label}: tick at least one.`;
    if (count > component.max_values) return `🚫 ${label}: tick at most ${component.max_values}.`;
  }
  return "";
}

export const closeForm = () => dialog.close();

export function openForm({ title, components: fields }, done) {
  byId("form-title").textContent = title;
  byId("fields").replaceChildren(...fields.map(field));
  byId("form-refusal").replaceChildren();
  byId("cancel").onclick = closeForm;
  byId("form").onsubmit = async (event) => {
    event.preventDefault();
    const values = entered(fields);
    byId("submit").disabled = true;
    const refusal = fault(fields, values) || (await ask("submit", { values })).refusal;
    byId("submit").disabled = false;
    byId("form-refusal").replaceChildren(...markdown(refusal));
    if (refusal) return;
    closeForm();
    done();
  };
  dialog.showModal();
}

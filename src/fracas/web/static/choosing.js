// Point and choose: a figure, then an act, then a target in the panel, the picture or the roster.
import { $, $$, ask, tell } from "./common.js";
import * as dialogs from "./dialogs.js";
import { base, message, table } from "./page.js";
import { busy, send } from "./steps.js";

const panel = $("#choose");
const picture = $("#picture");
let asked = 0;

const members = (who) => who.slice(1).split(",");
const targetAmong = (who) => $$("[data-target]", panel).find((one) => members(who).includes(one.dataset.target));

function mark(name, indexes) {
  for (const token of $$(".token", picture)) {
    token.classList.toggle(name, members(token.dataset.who).some((index) => indexes.includes(index)));
  }
}

export function shut() {
  asked += 1;
  if (!panel.firstChild) return;
  panel.replaceChildren();
  picture.classList.remove("aiming", "placing");
  mark("caught", []);
}

/** One that can declare nothing just now opens to its sheet. */
export async function open(who, act = "") {
  const mine = (asked += 1);
  table.ariaBusy = "true";
  const reply = await ask(`${base}/choose?${new URLSearchParams({ who, act })}`);
  if (mine === asked) {
    if (reply.error) tell(message, reply);
    else if (reply.html) fill(reply.html);
    else await dialogs.open(`figure?who=${encodeURIComponent(who)}`);
  }
  table.ariaBusy = String(busy());
}

function fill(html) {
  panel.innerHTML = html;
  const targets = $$("[data-target]", panel).map((one) => one.dataset.target);
  picture.classList.toggle("aiming", targets.length > 0);
  picture.classList.toggle("placing", $("header", panel).dataset.chosen === "move");
  mark("fits", targets);
  mark("caught", []);
  $(".pick:not([hidden])", panel)?.focus({ preventScroll: true });
}

export const choose = (act) => open($("header", panel).dataset.who, act);

/** A click on a figure. The panel already shows whom an area catches; one that catches a friend takes a second click. */
export function point(who) {
  const target = targetAmong(who);
  if (!target) return open(who);
  if (!target.matches(".warns") || target.dataset.shown) return target.click();
  for (const other of $$("[data-shown]", panel)) delete other.dataset.shown;
  target.dataset.shown = "yes";
  target.hidden = false;
  target.focus();
}

/** Whether this click has put the chosen figure in a place on the line. */
export function placed(clicked) {
  const feet = clicked.closest(".placing [data-feet]")?.dataset.feet;
  if (feet !== undefined) send({ line: `place ${$("header", panel).dataset.who} ${feet}` });
  return feet !== undefined;
}

for (const kind of ["mouseover", "focusin"]) {
  addEventListener(kind, ({ target }) => {
    if (!picture.matches(".aiming")) return;
    const token = target.closest(".token");
    const aim = token ? targetAmong(token.dataset.who) : target.closest("[data-caught]");
    if (aim?.dataset.caught) mark("caught", aim.dataset.caught.split(","));
  });
}

// The referee's screen. The server draws every part of it; this sends what is typed and puts the parts in place.
import { $, $$, afterPause, ask, every, tell } from "./common.js";
import * as suggestions from "./suggestions.js";

const base = location.pathname;
const table = $("#table");
const box = $("#line");
const message = $("#message");
const sheet = $("#sheet");
const PROMPTS = { roll: "Type the die", choice: " ", declare: "Who does what", over: " " };

const waiting = []; // Steps not yet answered. Keys are never lost, however fast they come.
const opened = new Set(); // Large groups that are showing their members.
let odds = { pair: "", asked: 0 };

const folds = () => [...opened].map((group) => `open=${group}`).join("&");
const prefixOf = (input) => (input.matches(".plan") ? `${input.closest(".row").dataset.who}: ` : "");
const edited = (input) => input.matches(".plan") && input.value.trim() !== input.defaultValue;

// Showing

/** Rows that have not changed stay as they are, open or focused, which also keeps a roster of hundreds quick. */
function patch(part, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const likeness = (row) => row.outerHTML.replace(/^(<details[^>]*) open=""/, "$1");
  const old = new Map([...part.children].map((row) => [likeness(row), row]));
  const rows = [...fresh.content.children].map((row) => {
    const like = likeness(row);
    const kept = old.get(like);
    old.delete(like);
    return kept ?? row;
  });
  const staying = new Set(rows);
  for (const row of [...part.children]) if (!staying.has(row)) row.remove();
  let next = part.firstElementChild;
  for (const row of rows) {
    if (row === next) next = next.nextElementSibling;
    else part.insertBefore(row, next);
  }
  if (!rows.length) part.replaceChildren();
}

function settle() {
  const kind = table.dataset.kind;
  box.placeholder = PROMPTS[kind];
  box.inputMode = kind === "roll" ? "numeric" : "text";
  const now = $("#order .now");
  if (now) $("#order").scrollTop = now.offsetTop - 58;
  const [roster, roller] = [$("#roster"), $("#roster .now")];
  if (roller && roster.scrollHeight > roster.clientHeight) roller.scrollIntoView({ block: "nearest" });
  odds.pair = "";
  if (kind === "declare") showOddsSoon();
  else $("#odds").replaceChildren();
}

/** A fight that could not be saved can be downloaded, for as long as the server answers. */
function warn({ warning = "", error = "" }) {
  const words = error || warning;
  if ($("#warning").textContent !== words) $("#warning").textContent = words;
  $("#rescue").hidden = !warning;
}

function show(screen) {
  const focused = document.activeElement;
  const typing = edited(focused) && [focused.value, focused.selectionStart, focused.selectionEnd];
  table.dataset.drawing = "yes"; // Replacing a box that has the focus must not count as leaving it.
  for (const [id, html] of Object.entries(screen.parts)) patch($(`#${id}`), html);
  delete table.dataset.drawing;
  if (screen.revision !== table.dataset.revision) $("#outlook").classList.add("stale");
  Object.assign(table.dataset, { revision: screen.revision, kind: screen.kind });
  $("#moment").textContent = screen.moment;
  warn(screen);
  Object.assign($("#undo"), { disabled: !screen.undo, title: screen.undo });
  $("#log").scrollTop = 0;
  if (document.activeElement !== focused || focused.disabled) {
    const again = (focused.id && document.getElementById(focused.id)) || box;
    (again.disabled ? box : again).focus();
    if (typing && again !== box) {
      again.value = typing[0];
      again.setSelectionRange(typing[1], typing[2]);
    }
  }
  settle();
}

// Steps

/** `refused` puts the words back where they were typed, to be mended. */
function send(step, refused = () => {}) {
  suggestions.hide();
  waiting.push({ step, refused });
  if (waiting.length === 1) work();
}

async function work() {
  table.ariaBusy = "true";
  while (waiting.length) {
    const { step, refused } = waiting[0];
    const reply = await ask(`${base}/step?${folds()}`, { ...step, revision: table.dataset.revision });
    if (reply.parts) show(reply);
    if (!reply.error && sheet.open) sheet.close();
    tell(sheet.open ? $(".message", sheet) : message, reply);
    // Whatever was typed after a refusal was meant for a question that has not come.
    waiting.splice(0, reply.error ? waiting.length : 1);
    if (reply.error && !reply.parts) refused();
  }
  table.ariaBusy = "false";
}

function submit() {
  const line = box.value.trim();
  const [verb, ...rest] = line.toLowerCase().split(" ");
  box.value = "";
  suggestions.hide();
  if (line === "?" || verb === "help") return $("#help").showModal();
  if (verb === "export") return $("#export").showModal();
  if (verb === "outlook") return lookAhead();
  if (verb === "sheet") return open(`figure?who=${encodeURIComponent(rest.join(" "))}`);
  if (verb === "odds") return showOdds(rest.join(" "));
  send({ line }, () => {
    box.value = line;
    box.select();
  });
}

function declare(input) {
  if (!edited(input)) return;
  const { id, value, defaultValue } = input;
  input.defaultValue = value.trim();
  send({ line: prefixOf(input) + (value.trim() || "tactics") }, () => {
    const again = document.getElementById(id);
    if (!again) return;
    again.focus();
    Object.assign(again, { defaultValue, value });
    again.dataset.refused = value;
    again.select();
  });
}

// Asides

async function showOdds(line, target = "") {
  const mine = (odds.asked += 1);
  if (table.dataset.kind !== "declare") return;
  const reply = await ask(`${base}/odds?${new URLSearchParams({ line, target, have: odds.pair })}`);
  if (mine !== odds.asked || table.dataset.kind !== "declare" || reply.html === undefined) return;
  const focused = $("#odds").contains(document.activeElement);
  $("#odds").innerHTML = reply.html;
  odds.pair = reply.pair ?? "";
  if (focused) ($("#foe") ?? box).focus();
}

// After a pause, so that working the odds out never competes with the next key.
const showOddsSoon = afterPause(250, () => {
  const input = document.activeElement;
  if (waiting.length) return;
  if (input.matches(".plan") || (input === box && box.value)) showOdds(prefixOf(input) + input.value);
  else if (!odds.pair) showOdds(odds.about ?? "");
});

async function lookAhead() {
  const panel = $("#outlook");
  const revision = table.dataset.revision;
  tell(message, {});
  panel.classList.remove("stale");
  panel.textContent = "Fighting it out from here, many times over. You can play on meanwhile.";
  box.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
  const reply = await ask(`${base}/outlook`);
  panel.innerHTML = reply.html ?? "";
  panel.classList.toggle("stale", revision !== table.dataset.revision);
  if (reply.error) tell(message, reply);
}

async function unfold(group) {
  if (!opened.delete(group)) opened.add(group);
  const reply = await ask(`${base}/screen?${folds()}`);
  if (reply.revision === table.dataset.revision) show(reply);
}

async function open(page) {
  const reply = await ask(`${base}/${page}`);
  if (reply.error) return tell(message, reply);
  sheet.innerHTML = reply.html;
  sheet.showModal();
}

// Keys

function move(from, by) {
  const stops = [box, ...$$(".plan")];
  stops.at((stops.indexOf(from) + by) % stops.length).focus();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if ($("dialog[open]") || event.isComposing) return;
  const control = event.ctrlKey || event.metaKey;
  const typing = target === box || target.matches(".plan");
  const blank = !typing || (target === box && box.selectionEnd - box.selectionStart === box.value.length);
  if (typing && suggestions.handles(event)) {
    // The list has dealt with it.
  } else if (control && key.toLowerCase() === "z" && (blank || (target !== box && !edited(target)))) {
    send({ line: "undo" });
  } else if (control || event.altKey) {
    return;
  } else if (key === "Escape") {
    if (typing) target.value = target.defaultValue;
    if (target === box) $("#outlook").replaceChildren();
    suggestions.hide();
    tell(message, {});
    box.focus();
  } else if (key === "Enter" && typing) {
    if (event.repeat) return event.preventDefault();
    if (target === box) submit();
    else {
      delete target.dataset.refused;
      move(target, 1);
    }
  } else if ((key === "ArrowDown" || key === "ArrowUp") && typing) {
    move(target, key === "ArrowDown" ? 1 : -1);
  } else if (key === "." && blank) {
    box.value = "";
    if (!event.repeat) send({ line: "finish" });
  } else if (key === "?" && blank) {
    $("#help").showModal();
  } else {
    // Typing anywhere else is typing in the box.
    if (key.length === 1 && key !== " " && !target.matches("input, select")) box.focus();
    return;
  }
  event.preventDefault();
});

addEventListener("input", ({ target }) => {
  if (target.id === "foe") showOdds(target.dataset.who, target.value);
  if (target !== box && !target.matches(".plan")) return;
  suggestions.suggest(`${base}/complete`, target, prefixOf(target));
  showOddsSoon();
});

addEventListener("focusin", ({ target }) => {
  if (!target.matches(".plan")) return;
  target.select();
  odds.about = prefixOf(target);
  showOddsSoon();
});

addEventListener("focusout", ({ target }) => {
  if (!target.matches?.(".plan") || table.dataset.drawing || !document.hasFocus()) return;
  // Leaving a declaration that was refused gives it up.
  if (target.value === target.dataset.refused) target.value = target.defaultValue;
  declare(target);
});

// Clicks and forms

addEventListener("click", (event) => {
  // After a look at the log by mouse, Enter must still answer the question.
  if (event.pointerType === "mouse" && event.target.closest("#log summary, .fold")) box.focus({ preventScroll: true });
  const button = event.target.closest("button");
  if (!button) return;
  const { say, show: dialog, open: page } = button.dataset;
  if (event.detail > 1 && !button.matches(".fold")) return event.preventDefault(); // The second half of a double click.
  if (say !== undefined && button.type === "button") {
    send({ line: say });
    if (!sheet.open) box.focus({ preventScroll: true });
  } else if (dialog) {
    $(`#${dialog}`).showModal();
  } else if (page) {
    open(page);
  } else if (button.matches("[data-figure]")) {
    open(`figure?who=${encodeURIComponent(button.closest(".row").dataset.who)}`);
  } else if (button.matches(".fold")) {
    unfold(button.value);
  } else if (button.id === "look") {
    lookAhead();
  } else if (button.matches("[data-dismiss]")) {
    $("#outlook").replaceChildren();
    box.focus();
  }
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.id === "answer") {
    submit();
    box.focus({ preventScroll: true });
  } else if (waiting.length) {
    return;
  } else if (form.matches("[data-newcomers]")) {
    send(Object.fromEntries(new FormData(form)));
  } else {
    const fill = (blank, name) => {
      const field = form.elements[name];
      return field.value && (field.dataset.before ?? "") + field.value;
    };
    send({ line: event.submitter.dataset.say.replace(/\{(\w+)\}/g, fill).replace(" ,", ",") });
  }
});

for (const dialog of $$("dialog")) dialog.addEventListener("close", () => box.focus({ preventScroll: true }));

// Follow the fight if it moves on in another window, and say so at once if the server has gone.
every(1000, async () => {
  const revision = table.dataset.revision;
  if (waiting.length) return;
  const reply = await ask(`${base}/screen?revision=${revision}&${folds()}`);
  warn(reply);
  if (reply.notice) tell(message, reply);
  if (!reply.parts || waiting.length || revision !== table.dataset.revision) return;
  box.value = "";
  show(reply);
  tell(message, { notice: reply.notice || "The fight has moved on in another window." });
});

settle();
table.ariaBusy = "false";

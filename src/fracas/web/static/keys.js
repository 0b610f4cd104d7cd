// The box, the declarations in the roster, and the keys.
import { lookAhead, showOdds, showOddsSoon } from "./asides.js";
import * as choosing from "./choosing.js";
import { $, $$, tell } from "./common.js";
import * as dialogs from "./dialogs.js";
import { base, box, edited, message, prefixOf, table } from "./page.js";
import { send } from "./steps.js";
import * as suggestions from "./suggestions.js";

let refusal = null; // The last declaration in the roster that was refused.

function stillRefused() {
  const input = refusal && document.getElementById(refusal.id);
  return input && input.value === refusal.value ? input : null;
}

function giveUpRefused() {
  const input = stillRefused();
  if (input) input.value = input.defaultValue;
}

/** The round does not start over a declaration that was refused. */
export function goOn(step, refused) {
  const input = stillRefused();
  if (!input) return send(step, refused);
  tell(message, { error: `${refusal.error} Change it, or press Esc to give it up.` });
  setTimeout(() => input.focus());
}

export function submit() {
  const line = box.value.trim();
  const [verb, ...words] = line.split(" ");
  const rest = words.join(" ");
  const looking = new Map([
    ["?", () => $("#help").showModal()],
    ["help", () => $("#help").showModal()],
    ["export", () => dialogs.exportAs(rest)],
    ["outlook", lookAhead],
    ["sheet", () => dialogs.open(`figure?who=${encodeURIComponent(rest)}`)],
    ["options", () => choosing.open(rest)],
    ["odds", () => showOdds(rest)],
  ]).get(verb.toLowerCase());
  box.value = "";
  suggestions.hide();
  if (looking) return looking();
  (line ? send : goOn)({ line }, () => {
    box.value = line;
    box.select();
  });
}

function declare(input) {
  if (!edited(input)) return;
  const { id, value, defaultValue } = input;
  input.defaultValue = value.trim();
  send({ line: prefixOf(input) + (value.trim() || "tactics") }, (error) => {
    const again = document.getElementById(id);
    if (!again) return;
    again.focus();
    Object.assign(again, { defaultValue, value });
    refusal = { id, value, error };
    again.select();
  });
}

function move(from, by) {
  const stops = [box, ...$$(".plan")];
  stops.at((stops.indexOf(from) + by) % stops.length).focus();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if ($("dialog[open]") || event.isComposing || (target.closest(".tools, #choose form") && key !== "Escape")) return;
  const control = event.ctrlKey || event.metaKey;
  const typing = target === box || target.matches(".plan");
  const blank = !typing || (target === box && box.selectionEnd - box.selectionStart === box.value.length);
  if (typing && suggestions.handles(event)) {
    // The list has dealt with it.
  } else if (control && /^[zy]$/i.test(key) && (blank || (target !== box && !edited(target)))) {
    if (!event.repeat) send({ line: event.shiftKey || /y/i.test(key) ? "redo" : "undo" });
  } else if (control || event.altKey) {
    return;
  } else if (key === "Escape") {
    if (typing) target.value = target.defaultValue;
    if (target === box) $("#outlook").replaceChildren();
    giveUpRefused();
    choosing.shut();
    suggestions.hide();
    tell(message, {});
    box.focus();
  } else if (key === "Enter" && typing) {
    if (event.repeat) return event.preventDefault();
    if (target === box) submit();
    else {
      refusal = null;
      move(target, 1);
    }
  } else if ((key === "ArrowDown" || key === "ArrowUp") && typing) {
    move(target, key === "ArrowDown" ? 1 : -1);
  } else if (key === "." && blank) {
    box.value = "";
    if (!event.repeat) goOn({ line: "finish" });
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
  showOddsSoon();
});

addEventListener("focusout", ({ target }) => {
  if (!target.matches?.(".plan") || table.dataset.drawing || !document.hasFocus()) return;
  if (target !== stillRefused()) declare(target);
});

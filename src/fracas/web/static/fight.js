// The referee's screen. The server draws every part of it; these scripts send what is done and put the parts in place.
import { $, $$, OFFLINE, ask, every, tell } from "./common.js";
import { base, box, folds, message, opened, table } from "./page.js";
import { onShown, settle, show, warn } from "./screen.js";
import { busy, send } from "./steps.js";
import * as asides from "./asides.js";
import * as choosing from "./choosing.js";
import * as dialogs from "./dialogs.js";
import { goOn, submit } from "./keys.js";

async function unfold(group) {
  if (!opened.delete(group)) opened.add(group);
  const reply = await ask(`${base}/screen?${folds()}`);
  if (reply.revision === table.dataset.revision) show(reply);
}

/** A finger wants no keyboard until it asks for one. */
function backToTheBox(event) {
  if (event.pointerType !== "touch" && !$("dialog[open]")) box.focus({ preventScroll: true });
}

addEventListener("click", (event) => {
  // After a look at the log by mouse, Enter must still answer the question.
  if (event.pointerType === "mouse" && event.target.closest("#log summary, .fold")) backToTheBox(event);
  if (choosing.placed(event.target)) return backToTheBox(event);
  const button = event.target.closest("button");
  if (!button) return;
  const { say, show: dialog, open: page, correct, act } = button.dataset;
  // The second half of a double click would answer a question that nobody has read.
  if (event.detail > 1 && button.closest("#answers, dialog, #choose, .tools")) return event.preventDefault();
  if (say !== undefined && button.type === "button") {
    if (say === "finish") goOn({ line: say });
    else send({ line: say, revision: button.closest("dialog")?.dataset.revision });
    backToTheBox(event);
  } else if (dialog) {
    $(`#${dialog}`).showModal();
  } else if (page) {
    dialogs.open(page);
  } else if (correct) {
    event.preventDefault();
    dialogs.correct(button);
  } else if (act !== undefined) {
    choosing.choose(act);
  } else if (button.matches("[data-figure]")) {
    choosing.point(button.closest("[data-who]").dataset.who);
  } else if (button.matches(".fold")) {
    unfold(button.value);
  } else if (button.id === "look") {
    asides.lookAhead();
  } else if (button.matches("[data-shut]")) {
    choosing.shut();
    backToTheBox(event);
  } else if (button.matches("[data-dismiss]")) {
    $("#outlook").replaceChildren();
    backToTheBox(event);
  }
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("action")) return; // A download.
  event.preventDefault();
  if (form.id !== "answer") return busy() || dialogs.sendForm(form, event.submitter);
  submit();
  if (matchMedia("(hover: hover)").matches) box.focus({ preventScroll: true });
});

for (const dialog of $$("dialog")) {
  dialog.addEventListener("close", () => matchMedia("(hover: hover)").matches && box.focus({ preventScroll: true }));
}

// Follow the fight if it moves on in another window, and say so at once if the server has gone.
every(1000, async () => {
  const revision = table.dataset.revision;
  if (busy()) return;
  const reply = await ask(`${base}/screen?revision=${revision}&${folds()}`);
  if (busy() || revision !== table.dataset.revision) return;
  warn(reply);
  for (const old of reply.offline ? [] : $$(".message")) if (old.textContent === OFFLINE) tell(old, {});
  if (reply.notice) tell(message, reply);
  if (!reply.parts) return;
  box.value = "";
  dialogs.closeAll();
  show(reply);
  tell(message, { notice: reply.notice || "The fight has moved on in another window." });
});

onShown(choosing.shut);
onShown(asides.refreshOdds);
settle();
table.ariaBusy = "false";

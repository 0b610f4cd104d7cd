// Sends the referee's steps, in order. Keys are never lost, however fast they come.
import { $, ask, tell } from "./common.js";
import { base, folds, message, table } from "./page.js";
import { keepInView, show } from "./screen.js";
import * as suggestions from "./suggestions.js";

const waiting = [];

export const busy = () => waiting.length > 0;

/** `refused` puts the words back where they were typed, to be mended. A step may name the revision that it is for. */
export function send(step, refused = () => {}) {
  suggestions.hide();
  waiting.push({ step, refused });
  if (waiting.length === 1) work();
}

async function work() {
  table.ariaBusy = "true";
  while (waiting.length) {
    const { step, refused } = waiting[0];
    const revision = step.revision ?? table.dataset.revision;
    const reply = await ask(`${base}/step?${folds()}`, { ...step, revision });
    if (reply.parts) {
      $("dialog[open]:has(.message)")?.close();
      show(reply);
    }
    tell($("dialog[open] .message") ?? message, reply);
    // Whatever was typed after a refusal was meant for a question that has not come.
    waiting.splice(0, reply.error ? waiting.length : 1);
    if (reply.error && !reply.parts) refused(reply.error);
    keepInView();
  }
  table.ariaBusy = "false";
}

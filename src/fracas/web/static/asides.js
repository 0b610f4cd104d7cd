// The exact odds under the roster, and the outlook.
import { $, afterPause, ask, tell } from "./common.js";
import { base, box, message, prefixOf, table } from "./page.js";
import { busy } from "./steps.js";

const odds = { pair: "", asked: 0, about: "" };

export async function showOdds(line, target = "") {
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
export const showOddsSoon = afterPause(250, () => {
  const input = document.activeElement;
  if (busy()) return;
  if (input.matches(".plan")) odds.about = prefixOf(input);
  if (input.matches(".plan") || (input === box && box.value)) showOdds(prefixOf(input) + input.value);
  else if (!odds.pair && odds.about) showOdds(odds.about);
});

export function refreshOdds() {
  odds.pair = "";
  if (table.dataset.kind === "declare") return showOddsSoon();
  odds.about = "";
  $("#odds").replaceChildren();
}

export async function lookAhead() {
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

// The list of completions under whichever box is being typed in.
import { $, ask } from "./common.js";

const list = $("#suggestions");
let box = null;
let chosen = -1;
let asked = 0;

export function hide() {
  asked += 1;
  list.hidden = true;
  box?.setAttribute("aria-expanded", "false");
  box?.removeAttribute("aria-activedescendant");
}

/** `prefix` goes before what was typed, to say whom a declaration is for. */
export async function suggest(url, input, prefix) {
  const mine = (asked += 1);
  const typed = input.value;
  const wanted = typed.trim() && (prefix || !/^[\d+-]/.test(typed));
  const { lines = [] } = wanted ? await ask(`${url}?line=${encodeURIComponent(prefix + typed)}`) : {};
  if (mine !== asked || document.activeElement !== input) return;
  if (!lines.length) return hide();
  [box, chosen] = [input, -1];
  list.replaceChildren(
    ...lines.map((line, place) =>
      Object.assign(document.createElement("li"), {
        id: `suggestion-${place}`,
        role: "option",
        textContent: line.slice(prefix.length),
      }),
    ),
  );
  list.hidden = false;
  input.setAttribute("aria-expanded", "true");
  const { left, top, bottom, width } = input.getBoundingClientRect();
  list.style.minWidth = `${width}px`;
  list.style.left = `${Math.max(0, Math.min(left, innerWidth - list.offsetWidth))}px`;
  list.style.top = `${bottom + list.offsetHeight > innerHeight ? top - list.offsetHeight - 2 : bottom + 2}px`;
}

function take(item) {
  box.value = item.textContent;
  hide();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Whether the list has used this key up. Enter takes the marked line, and is then passed on. */
export function handles(event) {
  if (list.hidden) return false;
  const items = [...list.children];
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    chosen = event.key === "ArrowDown" ? (chosen + 1) % items.length : (chosen < 1 ? items.length : chosen) - 1;
    items.forEach((item, place) => item.setAttribute("aria-selected", place === chosen));
    box.setAttribute("aria-activedescendant", items[chosen].id);
  } else if (event.key === "Tab" && !event.shiftKey) {
    take(items[Math.max(chosen, 0)]);
  } else if (event.key === "Enter" && chosen >= 0) {
    const unfinished = items[chosen].textContent.endsWith(" ");
    take(items[chosen]);
    return unfinished;
  } else {
    return false;
  }
  return true;
}

list.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (event.target.matches("li")) take(event.target);
});
addEventListener("focusout", hide);

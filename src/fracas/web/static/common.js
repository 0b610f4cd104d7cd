export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export const OFFLINE = "fracas is not answering. Start it again, and this page will carry on where it was.";

/** The server's JSON, or {error, offline} if there is none. With a body, it is a POST. */
export async function ask(url, body) {
  const headers = { Accept: "application/json", "Content-Type": "application/json" };
  try {
    const response = await fetch(url, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
    return response.status === 413 ? { error: "That is too much text." } : await response.json();
  } catch {
    return { error: OFFLINE, offline: true };
  }
}

/** Show a reply's error or notice, as text. */
export function tell(element, { error = "", notice = "" }) {
  element.textContent = error || notice;
  element.classList.toggle("error", Boolean(error));
}

/** Run the work once calls to this have paused. */
export function afterPause(milliseconds, work) {
  let timer;
  return (...given) => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds, ...given);
  };
}

export async function every(milliseconds, work) {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, milliseconds));
    await work();
  }
}

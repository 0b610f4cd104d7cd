import { $, ask, every } from "./common.js";

let seen = "";

every(500, async () => {
  const reply = await ask(`/players/view?seen=${seen}`);
  $("#warning").textContent = reply.error ? "Out of touch with the referee. Trying again…" : "";
  if (reply.html !== undefined) $("#view").innerHTML = reply.html;
  seen = reply.seen ?? seen;
});

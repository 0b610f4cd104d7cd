// The first page. Each side is some text, and some members that were picked or made in the form.
import { $, $$, afterPause, ask, tell } from "./common.js";

const setup = $("#setup");
const editor = $("#editor");
const form = $("form", editor);
const members = new Map(); // By side.
let editing = null;
let starting = false;

const sides = () => $$(".side", setup);
const draft = (side) => ({
  name: $(".side-name", side).value,
  members: members.get(side) ?? [],
  text: $("textarea", side).value,
  first: side === sides()[0],
  ...Object.fromEntries($$("[data-footing]", side).map((field) => [field.dataset.footing, field.value])),
});
const status = (side) => $("footer .message", side);

async function read(side) {
  const asked = JSON.stringify(draft(side));
  // A character half made is not lost to a reload.
  sessionStorage.setItem("draft", JSON.stringify(sides().map(draft)));
  const reply = await ask("/start/read", draft(side));
  if (asked !== JSON.stringify(draft(side))) return;
  if (reply.html !== undefined) $(".cards", side).innerHTML = reply.html;
  tell(status(side), reply);
}

function watch(side) {
  side.addEventListener("input", afterPause(200, () => read(side)));
  return side;
}

function addSide() {
  $("#sides").append($("#another").content.cloneNode(true));
  return watch(sides().at(-1));
}

async function pick(side, party) {
  const reply = await ask(`/party/${party}`);
  if (reply.error) return tell(status(side), reply);
  members.set(side, reply.members);
  $(".side-name", side).value = reply.name;
  await read(side);
}

/** An entry that is still text must become a member before it can be changed. */
async function asMember(side, place) {
  if (place < draft(side).members.length) return true;
  const reply = await ask("/start/members", draft(side));
  tell(status(side), reply);
  if (reply.error) return false;
  members.set(side, reply.members);
  $("textarea", side).value = "";
  return true;
}

function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value?.name ?? value ?? "");
}

function edit(side, place) {
  const member = draft(side).members[place] ?? {};
  editing = { side, place, member };
  for (const field of $$("[name]", form)) {
    field.value = inWords(member[field.name]);
    field.dataset.was = field.value;
  }
  $("#editor-title").textContent = member.name ?? "A new character";
  $("details", form).open = Boolean(member.monster || member.hd || member.count);
  tell($(".message", form), {});
  editor.showModal();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { side, place } = editing;
  // Only what was changed is written, so that whatever the form has no box for is kept.
  const member = { ...editing.member };
  for (const field of $$("[name]", form).filter((one) => one.value !== one.dataset.was)) {
    if (field.value.trim()) member[field.name] = field.value;
    else delete member[field.name];
  }
  const reply = await ask("/start/member", member);
  if (reply.error) return tell($(".message", form), reply);
  members.set(side, draft(side).members.toSpliced(place, 1, member));
  editor.close();
  await read(side);
  $("[data-add]", side).focus();
});

async function begin(fight) {
  if (starting) return;
  starting = true;
  const reply = await ask("/start", fight);
  starting = Boolean(reply.url);
  tell($("#trouble"), reply);
  if (!reply.url) return;
  sessionStorage.removeItem("draft");
  location.assign(reply.url);
}

setup.addEventListener("submit", (event) => {
  event.preventDefault();
  begin({ ...Object.fromEntries(new FormData(setup)), sides: sides().map(draft) });
});

setup.addEventListener("change", ({ target }) => {
  if (target.matches(".pick") && target.value) pick(target.closest(".side"), target.value);
  $("#segments").hidden = !["party", "foes"].includes(setup.elements.surprise.value);
});

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !editor.open) setup.requestSubmit();
});

addEventListener("click", async ({ target, detail }) => {
  const button = target.closest("button");
  if (!button || detail > 1) return;
  const side = button.closest(".side");
  const place = Number(button.closest(".card")?.dataset.place);
  if (button.dataset.example) begin({ example: button.dataset.example, dice: setup.elements.dice.value });
  if (button.id === "add-side") $("textarea", addSide()).focus();
  if (button.matches("[data-add]")) edit(side, draft(side).members.length);
  if (button.matches("[data-keep]")) tell(status(side), await ask("/party", draft(side)));
  if (button.matches("[data-edit]") && (await asMember(side, place))) edit(side, place);
  if (button.matches("[data-remove]") && (await asMember(side, place))) {
    members.set(side, draft(side).members.toSpliced(place, 1));
    $("textarea", side).focus();
    read(side);
  }
});

addEventListener("pageshow", () => (starting = false));

sides().forEach(watch);
const party = new URLSearchParams(location.search).get("party");
if (party) {
  history.replaceState(null, "", "/start");
  pick(sides()[0], encodeURIComponent(party));
} else {
  JSON.parse(sessionStorage.getItem("draft") ?? "[]").forEach((kept, place) => {
    const side = sides()[place] ?? addSide();
    members.set(side, kept.members);
    $(".side-name", side).value = kept.name;
    $("textarea", side).value = kept.text;
    for (const field of $$("[data-footing]", side)) field.value = kept[field.dataset.footing] ?? "";
  });
  sides().forEach(read);
}
$("textarea", sides()[party ? 1 : 0]).focus();

// The phone: it shows what the server says is on the screen, and posts what the person does.
import { address, bubble, element, keyRows, quote } from "./bubbles.js";
import { LANGUAGES, language, setLanguage, word } from "./words.js";

const TOAST_MS = 3000;
const TOAST_MS_PER_LETTER = 40;
const RETRY_MS = 2000;
const SAME_ANSWER_MS = 2500; // Messages further apart than this are separate answers.
const MARGIN_PX = 7;
const PEOPLE = ["weaver", "admin", "curator"];
const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

let person, chat, screen, replyTo, editing, watching, toastTimer;
let shown = new Map(); // A bubble's JSON to its element, so that unchanged ones stay as they are.
let answer = {}; // Of the answer that is arriving: its first message, and when its last one came.
let awaited = false; // The person has done something, and no answer has come yet.
const read = {}; // The last message seen in each chat.

const inGroup = () => chat === "group";
const seat = () => (inGroup() ? `${person}-group` : person);

async function post(action, fields = {}, signal = undefined) {
  if (action !== "watch" && action !== "inline") awaited = true;
  const body = new FormData();
  for (const [name, values] of Object.entries({ language: language(), ...fields })) {
    for (const value of [values].flat()) body.append(name, value);
  }
  const response = await fetch(`/api/${seat()}/${action}`, { method: "POST", body, signal }).catch(() => null);
  if (response?.ok) return response.json();
  throw new Error(word(await failure(response)));
}

async function failure(response) {
  if (!response) return "unreachable";
  if (response.status === 413) return "tooLarge";
  const reason = await response.text();
  if (/IMAGE_|PHOTO_/.test(reason)) return "unreadable";
  if (/too long/.test(reason)) return "tooLong";
  return /non-empty/.test(reason) ? "emptyFile" : "refused";
}

function toast(text) {
  $("toast").textContent = text;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), Math.max(TOAST_MS, text.length * TOAST_MS_PER_LETTER));
}

async function send(action, fields) {
  const quoted = replyTo;
  setReply(null);
  $("choices").replaceChildren();
  $("scroller").scrollTop = 0; // The column is reversed, so 0 is the newest message.
  try {
    await post(action, { message: quoted?.id ?? 0, ...fields });
  } catch (error) {
    setReply(quoted);
    throw error;
  }
}

// Sends with what is in the message box, and puts that back if the send fails.
async function sendTyped(action, fields) {
  const text = takeText();
  try {
    await send(action, { text, ...fields });
  } catch (error) {
    $("text").value ||= text;
    throw error;
  }
}

async function saveEdit() {
  await post("edit", { message: editing.editable, text: $("text").value });
  setReply(null);
}

function takeText() {
  const text = $("text").value;
  $("text").value = "";
  return text;
}

function setReply(message, edit = false) {
  if (editing) takeText();
  [replyTo, editing] = edit ? [null, message] : [message, null];
  $("replying").hidden = !message;
  $("replying-to").replaceChildren(message ? quote(edit ? { ...message, sender: word("edit") } : message) : "");
}

function sendFiles(file, as_file = false) {
  $("sheet").close();
  return sendTyped("files", { file, as_file });
}

async function sendVoice(file) {
  $("sheet").close();
  const decoding = new OfflineAudioContext(1, 1, 8000).decodeAudioData(await file.arrayBuffer());
  const sound = await decoding.catch(() => Promise.reject(new Error(word("notSound"))));
  return sendTyped("voice", { file, seconds: Math.round(sound.duration) });
}

function startInline(query = "") {
  $("sheet").close();
  $("text").value = `@${screen.bot} ${query}`;
  $("text").focus();
  return suggest();
}

const on = {
  reply(message) {
    setReply(message);
    $("text").focus();
  },
  edit(message) {
    setReply(message, true);
    $("text").value = message.text;
    $("text").focus();
  },
  // In a group, Telegram adds the bot's name to a command that is tapped.
  command: (text) => send("text", { text: inGroup() && !text.includes("@") ? `${text}@${screen.bot}` : text }),
  view(photo) {
    $("viewer").querySelector("img").src = address(photo);
    $("viewer").querySelector("p").textContent = photo.caption;
    $("viewer").showModal();
  },
  open(link) {
    const url = new URL(link);
    if (url.host === "t.me" && url.pathname === `/${screen.bot}`) {
      sit(person, "private");
      send("text", { text: `/start ${url.searchParams.get("start") ?? ""}` });
    } else if (/^https?:$/.test(url.protocol)) {
      window.open(url, "_blank", "noreferrer");
    }
  },
  async press(message, button, node) {
    if (button.url) return on.open(button.url);
    if (!button.callback_data) return startInline(button.switch_inline_query);
    node.classList.add("waiting");
    const tap = post("tap", { message: message.id, text: button.callback_data });
    const { text } = await tap.finally(() => node.classList.remove("waiting"));
    if (text) toast(text);
  },
};

function draw(next) {
  const first = !screen;
  const newest = screen?.bubbles.at(-1)?.id ?? 0;
  screen = next;
  $("title").textContent = screen.title;
  $("privacy").checked = screen.privacy;
  $("welcome").hidden = screen.bubbles.length > 0;
  $("description").textContent = (person !== "curator" && screen.description) || $("advice").textContent;
  $("start").hidden = inGroup();
  $("status").textContent = `${word("youAre")} ${screen.user}`;

  const focused = document.activeElement.closest("article");
  const atNewest = $("scroller").scrollTop > -MARGIN_PX;
  const keyed = screen.bubbles.map((message) => [JSON.stringify(message), message]);
  const changed = keyed.filter(([key]) => !shown.has(key)).map(([, message]) => message);
  shown = new Map(keyed.map(([key, message]) => [key, shown.get(key) ?? bubble(message, inGroup(), on)]));
  const nodes = [...shown.values()];
  for (const node of [...$("log").children]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if ($("log").children[index] !== node) $("log").insertBefore(node, $("log").children[index] ?? null);
  });
  // An edit replaces the button that had the keyboard's focus.
  if (focused && !focused.isConnected) ($(focused.id) ?? $("text")).focus({ preventScroll: true });
  const arrived = screen.bubbles.filter((message) => message.id > newest);
  const prompt = arrived.findLast((message) => message.force_reply);
  if (prompt && !first && !editing) setReply(prompt);
  if (first) $("scroller").scrollTop = 0;
  else if (arrived.length) follow(arrived, atNewest);
  else if (awaited && changed.length) showEdited(changed[0]);

  const pressKey = (key) => (key.request_location ? $("place").showModal() : send("text", { text: key.text ?? key }));
  const keyboard = JSON.stringify(screen.keyboard);
  if ($("keyboard").dataset.keys !== keyboard) $("keyboard").replaceChildren(...keyRows(screen.keyboard, pressKey));
  $("keyboard").dataset.keys = keyboard;
  drawUnread();
}

// Show a long answer from its start, or its list of meanings would push the pictures away.
// News that nobody asked for leaves a person who is reading further up where she is.
function follow(arrived, atNewest) {
  const theirs = arrived.find((message) => !message.own);
  if (!theirs) return;
  if (awaited || performance.now() - answer.time > SAME_ANSWER_MS || !answer.id) {
    answer = { id: theirs.id, followed: awaited || atNewest };
  }
  answer.time = performance.now();
  awaited = false;
  if (!answer.followed) return;
  $("scroller").scrollTop = 0;
  showStart(answer.id);
}

function showEdited({ id }) {
  awaited = false;
  answer = {};
  showStart(id);
}

function showStart(id) {
  const hidden = $(`message-${id}`)?.getBoundingClientRect().top - $("scroller").getBoundingClientRect().top;
  if (hidden < 0) $("scroller").scrollTop += hidden - MARGIN_PX;
}

function drawUnread() {
  const latest = { ...screen.latest, group: screen.latest[`${person}-group`] };
  const open = inGroup() ? "group" : person;
  for (const name of [...PEOPLE, "group"]) if (name === open || !(name in read)) read[name] = latest[name];
  const mark = (tab, name) => tab.classList.toggle("unread", latest[name] > read[name]);
  for (const tab of all("[data-person]")) mark(tab, tab.dataset.person);
  for (const tab of all("[data-chat]")) mark(tab, tab.dataset.chat === "group" ? "group" : person);
}

// The address says who is looking, at what and in which language, so a reload changes nothing.
async function sit(who, where) {
  [person, chat] = [who, where];
  history.replaceState(null, "", `?${new URLSearchParams({ lang: language(), person, chat })}`);
  screen = null;
  shown = new Map();
  answer = {};
  setReply(null);
  for (const id of ["log", "choices", "keyboard"]) $(id).replaceChildren();
  delete $("keyboard").dataset.keys;
  $("group-options").hidden = !inGroup();
  $("advice").textContent = word(inGroup() ? "groupAdvice" : person === "curator" ? "curatorAdvice" : "privateAdvice");
  for (const tab of all("[data-person]")) tab.ariaCurrent = String(tab.dataset.person === person);
  for (const tab of all("[data-chat]")) tab.ariaCurrent = String(tab.dataset.chat === chat);
  watching?.abort();
  const { signal } = (watching = new AbortController());
  while (!signal.aborted) {
    const next = await post("watch", { after: screen?.revision ?? -1 }, signal).catch(() => null);
    if (signal.aborted) return;
    if (next) {
      draw(next);
    } else {
      $("status").textContent = word("offline");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function choice(title, detail, onclick, fileId) {
  const picture = fileId && element("img", { src: address({ file_id: fileId }), alt: "" });
  return element("button", { onclick }, picture, element("b", {}, title), element("span", {}, detail));
}

function showCommands(prefix) {
  const matching = (screen?.commands ?? []).filter(({ command }) => `/${command}`.startsWith(prefix));
  const row = ({ command, description }) =>
    choice(`/${command}`, description, () => {
      takeText();
      $("text").focus();
      return on.command(`/${command}`);
    });
  $("choices").replaceChildren(...matching.map(row));
}

async function suggest() {
  const typed = $("text").value;
  const mention = `@${screen?.bot} `.toLowerCase();
  if (typed.startsWith("/")) return showCommands(typed);
  if (!typed.toLowerCase().startsWith(mention)) return $("choices").replaceChildren();
  const results = await post("inline", { text: typed.slice(mention.length) });
  if ($("text").value !== typed) return;
  const row = ({ id, title, description, photo_file_id }) =>
    choice(title, description, () => sendTyped("share", { text: id }), photo_file_id);
  $("choices").replaceChildren(...(results.length ? results.map(row) : [choice("", word("noResults"))]));
}

async function openSheet() {
  $("sheet").showModal();
  if ($("samples").children.length) return;
  const names = await (await fetch("/samples")).json();
  const sample = ([id, name]) => {
    const src = `/samples/${id}`;
    const onclick = async () => sendFiles(await (await fetch(src)).blob());
    return element("button", { onclick }, element("img", { src, alt: "" }), name);
  };
  $("samples").replaceChildren(...Object.entries(names).map(sample));
}

for (const tab of all("[data-person]")) tab.onclick = () => sit(tab.dataset.person, chat);
for (const tab of all("[data-chat]")) tab.onclick = () => sit(person, tab.dataset.chat);
for (const dialog of all("dialog")) {
  dialog.onclick = (event) => {
    if (event.target === dialog || dialog.id === "viewer") dialog.close();
  };
}
for (const input of all("input[type=file]")) {
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    return input === $("voices") ? sendVoice(files[0]) : sendFiles(files, input === $("documents"));
  };
}
$("language").onchange = () => {
  setLanguage($("language").value);
  sit(person, chat);
};
$("privacy").onchange = () => post("privacy", { on: $("privacy").checked });
$("start").onclick = () => on.command("/start");
$("try").onclick = $("attach").onclick = openSheet;
$("menu").onclick = () => {
  if ($("choices").children.length) return $("choices").replaceChildren();
  showCommands("/");
  $("choices").firstChild?.focus();
};
document.querySelector("footer").onkeydown = (event) => {
  const stops = [...$("choices").children, $("text")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && stops.length > 1) {
    event.preventDefault();
    stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  } else if (event.key === "Escape") {
    if (stops.length > 1) $("choices").replaceChildren();
    else setReply(null);
    $("text").focus();
  }
};
$("text").oninput = suggest;
$("cancel-reply").onclick = () => setReply(null);
$("pick-voice").onclick = () => $("voices").click();
$("pick-photo").onclick = () => $("photos").click();
$("pick-file").onclick = () => $("documents").click();
$("pick-inline").onclick = () => startInline();
$("pick-location").onclick = () => {
  $("sheet").close();
  $("place").showModal();
};
$("place").querySelector("form").onsubmit = (event) => {
  send("location", Object.fromEntries(new FormData(event.target)));
};
$("composer").onsubmit = (event) => {
  event.preventDefault();
  if (editing) saveEdit();
  else if ($("text").value.trim()) sendTyped("text");
};
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  toast(event.reason instanceof TypeError ? word("unreachable") : event.reason.message);
});

const asked = (name, values) => values.find((value) => value === new URLSearchParams(location.search).get(name)) ?? values[0];
setLanguage(($("language").value = asked("lang", LANGUAGES)));
sit(asked("person", PEOPLE), asked("chat", ["private", "group"]));

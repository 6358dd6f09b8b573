// Messages as elements. Words only ever become text nodes, so nobody's text is read as markup.
import { language, word } from "./words.js";

const TAGS = { bold: "b", italic: "i", underline: "u", strikethrough: "s", code: "code", pre: "code" };

export const address = ({ file_id }) => `/files/${file_id}`;

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function keyRows(rows, press) {
  const key = (button) =>
    element("button", { onclick: (event) => press(button, event.currentTarget) }, button.text ?? button);
  return rows.map((row) => element("div", {}, ...row.map(key)));
}

export function quote({ sender, text, photos }) {
  return element("div", { className: "quote" }, element("b", {}, sender), text || word(photos.length ? "photo" : "attachment"));
}

// `on` holds what the phone does for a press, a command, a link, a reply, an edit and a photo.
export function bubble(message, inGroup, on) {
  if (message.joined) return element("p", { className: "notice" }, `${message.sender} ${word("joined")}`);
  const time = new Date(message.date * 1000).toLocaleTimeString(language(), { timeStyle: "short" });
  const tool = (name, sign) =>
    element("button", { title: word(name), ariaLabel: word(name), onclick: () => on[name](message) }, sign);
  const body = element(
    "div",
    { className: "body" },
    inGroup && !message.own && element("b", { className: "sender" }, message.sender),
    message.via_bot && element("b", { className: "sender" }, "via Songket"),
    message.quote && quote(message.quote),
    message.photos.length && album(message.photos, on),
    ...message.documents.map(download),
    message.sticker && element("img", { className: "sticker", src: address(message.sticker), alt: word("sticker") }),
    message.voice && element("audio", { controls: true, src: address(message.voice), ariaLabel: word("voice") }),
    message.location && element("p", {}, `📍 ${message.location.latitude}, ${message.location.longitude}`),
    message.text && element("p", {}, ...formatted(message.text, message.entities, 0, message.text.length, on)),
    element(
      "div",
      { className: "meta" },
      [message.withheld && word("withheld"), message.edited && word("edited"), time].filter(Boolean).join(" · "),
      message.editable && tool("edit", "✎"),
      tool("reply", "↩\uFE0E"),
    ),
  );
  const keys = keyRows(message.buttons, (button, node) => on.press(message, button, node));
  const wide = keys.length || message.photos.length > 1;
  return element(
    "article",
    { id: `message-${message.id}`, tabIndex: -1, className: `${message.own ? "own" : "theirs"} ${wide ? "wide" : ""}` },
    body,
    keys.length && element("div", { className: "keys" }, ...keys),
  );
}

function album(photos, on) {
  const picture = (photo) =>
    element(
      "button",
      { onclick: () => on.view(photo) },
      element("img", { src: address(photo), width: photo.width, height: photo.height, alt: word("photo") }),
    );
  return element("div", { className: photos.length > 1 ? "album" : "single" }, ...photos.map(picture));
}

// A PDF opens in a tab of its own. Any other file is saved.
function download(file) {
  const kind = file.file_name.match(/\.(\w{1,4})$/)?.[1].toUpperCase() ?? "";
  const size = file.file_size < 1e6 ? `${Math.ceil(file.file_size / 1e3)} kB` : `${(file.file_size / 1e6).toFixed(1)} MB`;
  return element(
    "a",
    { className: "document", href: address(file), target: kind === "PDF" ? "_blank" : "" },
    element("i", { ariaHidden: "true" }, kind || "↓"),
    element("span", {}, file.file_name, element("small", {}, `${size} · ${word(kind === "PDF" ? "open" : "save")}`)),
  );
}

// Entities come sorted, outermost first. Their offsets are UTF-16 units, as JavaScript's are.
function formatted(text, entities, start, end, on) {
  const nodes = [];
  entities.forEach((entity, index) => {
    if (entity.offset < start || entity.offset >= end) return;
    const stop = Math.min(entity.offset + entity.length, end);
    const node = wrapper(entity, text.slice(entity.offset, stop), on);
    node.append(...formatted(text, entities.slice(index + 1), entity.offset, stop, on));
    nodes.push(text.slice(start, entity.offset), node);
    start = stop;
  });
  return [...nodes, text.slice(start, end)];
}

function wrapper({ type, url }, words, on) {
  const link = (action) =>
    element("a", { href: "#", onclick: (event) => { event.preventDefault(); action(); } });
  if (type === "bot_command") return link(() => on.command(words));
  if (type === "url" || type === "text_link") return link(() => on.open(url ?? words));
  return element(type.endsWith("blockquote") ? "q" : (TAGS[type] ?? "span"));
}

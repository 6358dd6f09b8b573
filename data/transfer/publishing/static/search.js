// Lists the motifs that hold every typed word, names first. MOTIFS comes from motifs.js.
const MOST = 60;
const box = document.querySelector("input[name=q]");
const folded = (text) =>
  text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/[^a-z0-9]+/g, " ");

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

function row([page, name, region, meaning]) {
  const item = element("li", "");
  const link = element("a", name);
  link.href = `${page}.html`;
  item.append(link, " ", element("small", region), element("p", meaning));
  return item;
}

function show() {
  const words = folded(box.value).split(" ").filter(Boolean);
  const holds = (text) => words.every((word) => folded(text).includes(word));
  const found = MOTIFS.filter((motif) => holds(motif.slice(1).join(" ")));
  found.sort((one, other) => holds(other[1]) - holds(one[1]));
  const list = document.getElementById("found");
  list.textContent = "";
  list.append(...found.slice(0, MOST).map(row));
  document.getElementById("none").hidden = found.length > 0;
}

box.value = new URLSearchParams(location.search).get("q") || "";
box.addEventListener("input", show);
show();

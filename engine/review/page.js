"use strict";
const { hits, frames, key, columns, words } = JSON.parse(document.getElementById("data").textContent);
const [view, strip, note, filter] = ["view", "strip", "note", "filter"].map((id) => document.getElementById(id));
const DOUBLE_TAP_MS = 450, STRIP = 14, GAMMA = 0.55;
const undone = [], context = view.getContext("2d", { willReadFrequently: true });
let current = null, zoom = "close", sighting = 0, bright = false;
let justConfirmed = null, resumeAt = null, lastTap = -Infinity, unsaved = false;

function element(name, content, properties = {}) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...[content].flat());
  return made;
}

const address = (picture) => `data:image/jpeg;base64,${picture}`;
const say = (text) => (document.getElementById("alert").textContent = text);

// Each mark is stored on its own, under where the hit was seen: tabs share marks, and so does a rerun's page.
const keysOf = (hit) => (hit.row.identity || `${key}:${hit.row.id}`).split(";").filter(Boolean).map((k) => `anomaly:${k}`);

function store(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

function remember(hit) {
  if (store(keysOf(hit)[0], { status: hit.row.status, note: hit.row.note, given: hit.given })) return;
  unsaved = true;
  say(words.unsaved);
}

// `given` is what the layer said when the page was made. What it has gained since a mark was stored is kept too.
function recall(hit) {
  const mark = keysOf(hit).map(stored).find(Boolean), { status, note } = hit.given;
  if (!mark) return;
  const layerWins = status !== mark.given.status && (status === "confirmed" || mark.status === "unreviewed");
  const lines = note === mark.given.note ? [] : note.split("\n").filter((line) => !mark.note.split("\n").includes(line));
  hit.row.status = layerWins ? status : mark.status;
  hit.row.note = [...lines, mark.note].filter(Boolean).join("\n");
}

const passes = (hit) => !filter.value || hit.row.status === filter.value;
const listed = () => hits.filter((hit) => passes(hit) || hit === current);

function show(hit) {
  if (hit !== current) [zoom, sighting] = ["close", 0];
  current = hit ?? null;
  justConfirmed = null;
  if (current) store(`anomaly-place:${key}`, current.row.id);
  render();
}

function step(by) {
  const list = listed();
  show(list[list.indexOf(current) + by] ?? current);
}

function mark(status) {
  const hit = current;
  undone.push([hit, hit.row.status]);
  hit.row.status = status;
  remember(hit);
  const later = hits.slice(hits.indexOf(hit) + 1).filter(passes);
  const waiting = (other) => other.row.status === "unreviewed" && passes(other);
  show(status === "unreviewed" ? hit : later.find(waiting) ?? hits.find(waiting) ?? later[0] ?? hit);
  if (status === "confirmed") justConfirmed = hit;
}

function undo() {
  const [hit, status] = undone.pop() ?? [];
  if (!hit) return;
  hit.row.status = status;
  remember(hit);
  show(hit);
}

// Straight after confirming, the note is meant for that hit. Finishing it leads back.
function writeNote() {
  resumeAt = justConfirmed ? current : null;
  if (justConfirmed) show(justConfirmed);
  note.focus();
}

function scaleBar(metresPerPixel, height, unit) {
  const most = (view.width / 4) * metresPerPixel, power = 10 ** Math.floor(Math.log10(most));
  const metres = power * [5, 2, 1].find((n) => n * power <= most), width = metres / metresPerPixel;
  context.fillStyle = "#000a";
  context.fillRect(0, height - 36 * unit, Math.max(width, 50 * unit) + 16 * unit, 36 * unit);
  context.fillStyle = "#fff";
  context.fillRect(8 * unit, height - 11 * unit, width, 4 * unit);
  context.font = `${14 * unit}px sans-serif`;
  context.fillText(`${+metres.toPrecision(1)} m`, 8 * unit, height - 17 * unit);
}

function paint(hit, shown, image) {
  const unit = devicePixelRatio;
  const width = (view.width = view.clientWidth * unit), height = (view.height = view.clientHeight * unit);
  const isClose = zoom === "close" && shown !== hit.chip;
  const scale = isClose ? (Math.min(width, height) * shown.step) / hit.close : Math.min(width / image.width, height / image.height);
  const [middleX, middleY] = isClose ? [shown.x, shown.y] : [image.width / 2, image.height / 2];
  const left = width / 2 - middleX * scale, top = height / 2 - middleY * scale;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, left, top, image.width * scale, image.height * scale);
  if (bright) {
    const pixels = context.getImageData(0, 0, width, height);
    const curve = Array.from({ length: 256 }, (_, level) => 255 * (level / 255) ** GAMMA);
    pixels.data.set(pixels.data.map((level) => curve[level]));
    context.putImageData(pixels, 0, 0);
  }
  // Four ticks point at the hit from outside it.
  const x = left + shown.x * scale, y = top + shown.y * scale;
  const gap = Math.max(((0.9 * hit.length + 6) * scale) / shown.step, 12 * unit);
  for (const [colour, thickness] of [["#000", 5], ["#ffe600", 2]]) {
    Object.assign(context, { strokeStyle: colour, lineWidth: thickness * unit });
    for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      context.stroke(new Path2D(`M${x + dx * gap} ${y + dy * gap}l${dx * 18 * unit} ${dy * 18 * unit}`));
    }
  }
  if (hit.metres && (!sighting || zoom === "frame")) scaleBar((hit.metres * shown.step) / scale, height, unit);
}

let drawing = null;
function draw() {
  const hit = current, shown = (zoom === "frame" && hit.whole) || hit.views[sighting] || hit.chip;
  const image = (drawing = new Image());
  if (!shown) return context.clearRect(0, 0, view.width, view.height);
  image.onload = () => image === drawing && paint(hit, shown, image);
  image.src = address(shown.picture ?? frames[shown.frame]);
}

function placeLines(hit, copyable) {
  const value = (text) => (copyable ? element("button", text, { onclick: (event) => copy(event.target, text) }) : text);
  return [
    ...Object.entries(hit.places).map(([label, text]) => element("p", [`${label} `, value(text)])),
    element("p", hit.accuracy, { className: hit.doubtful ? "doubtful" : "" }),
  ];
}

async function copy(button, text) {
  await navigator.clipboard.writeText(text);
  button.textContent = words.copied;
  setTimeout(() => (button.textContent = text), 800);
}

function render() {
  const count = (status) => hits.filter((hit) => hit.row.status === status).length;
  document.getElementById("progress").textContent = words.progress.replace(/{(\w+)}/g, (_, name) => count(name));
  document.querySelector("main").hidden = !current;
  if (!unsaved) say(current ? "" : words.empty);
  if (!current) return;
  const { id, status } = current.row, [figures, seenIn] = current.lines, list = listed();
  document.getElementById("name").textContent = id;
  Object.assign(document.getElementById("status"), { textContent: words[status], className: status });
  if (note.value !== current.row.note) note.value = current.row.note;
  const original = current.link ? element("a", seenIn, { href: current.link, target: "_blank" }) : seenIn;
  document.getElementById("facts").replaceChildren(element("p", figures), ...placeLines(current, true), element("p", original));
  const pressed = {
    confirm: status === "confirmed", reject: status === "rejected", wider: zoom === "wider", frame: zoom === "frame",
    sighting: sighting > 0, brighten: bright,
  };
  const useless = { undo: !undone.length, sighting: current.views.length < 2, frame: !current.whole, wider: !current.views.length };
  for (const button of document.querySelectorAll("aside [data-do]")) {
    if (button.dataset.do in pressed) button.setAttribute("aria-pressed", pressed[button.dataset.do]);
    button.disabled = Boolean(useless[button.dataset.do]);
  }
  const first = Math.max(list.indexOf(current) - 1, 0);
  strip.replaceChildren(...list.slice(first, first + STRIP).map((hit) => {
    const content = hit.chip ? element("img", [], { src: address(hit.chip.picture), alt: hit.row.id }) : hit.row.id;
    const button = element("button", content, { className: hit.row.status, onclick: () => show(hit) });
    button.setAttribute("aria-current", hit === current);
    return button;
  }));
  draw();
}

// A spreadsheet would run a cell that starts like a formula.
function cell(value) {
  const text = typeof value === "string" && /^[=+\-@\t\r']/.test(value) ? `'${value}` : String(value ?? "");
  return `"${text.replaceAll('"', '""')}"`;
}

function exportMarks() {
  const marked = hits.map((hit) => hit.row).filter((row) => row.status !== "unreviewed" || row.note);
  marked.sort((a, b) => (b.status === "confirmed") - (a.status === "confirmed"));
  const text = [columns, ...marked.map((row) => columns.map((name) => row[name]))].map((row) => row.map(cell).join(","));
  const href = URL.createObjectURL(new Blob(["\ufeff", text.join("\r\n")], { type: "text/csv" }));
  element("a", [], { href, download: "marks.csv" }).click();
  unsaved = false;
}

// Kept ready, since pictures that are made only when printing starts come out blank.
function preparePrint() {
  const cards = hits.filter((hit) => hit.row.status === "confirmed").map((hit) => {
    const text = [element("h2", hit.row.id), ...placeLines(hit, false), element("p", hit.row.note), element("p", hit.lines[1])];
    const picture = hit.chip ? [element("img", [], { src: address(hit.chip.picture) })] : [];
    return element("article", [...picture, element("div", text)]);
  });
  document.getElementById("printed").replaceChildren(element("p", document.getElementById("progress").textContent), ...cards);
}

const toggleZoom = (level) => (zoom = zoom === level ? "close" : level);
const actions = {
  confirm: () => mark("confirmed"),
  reject: () => mark("rejected"),
  clear: () => mark("unreviewed"),
  note: writeNote,
  previous: () => step(-1),
  next: () => step(1),
  undo,
  wider: () => toggleZoom("wider"),
  frame: () => toggleZoom("frame"),
  sighting: () => ([sighting, zoom] = [(sighting + 1) % (current.views.length || 1), zoom === "frame" ? "close" : zoom]),
  brighten: () => (bright = !bright),
  export: exportMarks,
  print: () => print(),
};
const KEYS = { c: "confirm", r: "reject", u: "clear", n: "note", w: "wider", f: "frame", s: "sighting", b: "brighten" };
const ARROWS = { ArrowLeft: "previous", ArrowRight: "next" };

function act(name) {
  if (current || ["export", "print", "undo"].includes(name)) actions[name]();
  render();
  preparePrint();
}

addEventListener("click", (event) => {
  const button = event.target.closest("button"), name = button?.dataset.do;
  if (event.detail) button?.blur(); // or Space would press it again
  if (name === "confirm" || name === "reject") {
    if (event.timeStamp - lastTap < DOUBLE_TAP_MS) return;
    lastTap = event.timeStamp;
  }
  if (name) act(name);
});

addEventListener("keydown", (event) => {
  if (event.target === note) {
    if (event.isComposing || !(event.key === "Escape" || (event.key === "Enter" && !event.shiftKey))) return;
    event.preventDefault();
    note.blur();
    if (resumeAt) show(resumeAt);
    return;
  }
  // On a keyboard without Latin letters, a key's position counts.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
  const name = event.ctrlKey || event.metaKey ? letter === "z" && "undo" : ARROWS[event.key] ?? KEYS[letter];
  if (!name || event.altKey) return;
  event.preventDefault();
  if (!event.repeat || event.key in ARROWS) act(name);
});

note.addEventListener("input", () => {
  current.row.note = note.value;
  remember(current);
  preparePrint();
});
note.addEventListener("pointerdown", () => (resumeAt = null));
view.addEventListener("click", () => act(zoom === "close" ? "wider" : "frame"));
filter.addEventListener("change", () => {
  filter.blur();
  show(current && passes(current) ? current : hits.find(passes));
});
addEventListener("storage", () => {
  hits.forEach(recall);
  render();
  preparePrint();
});
addEventListener("resize", render);
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

for (const hit of hits) {
  hit.given = { status: hit.row.status, note: hit.row.note };
  recall(hit);
}
filter.value = "";
const left = stored(`anomaly-place:${key}`);
show(hits.find((hit) => hit.row.id === left) ?? hits.find((hit) => hit.row.status === "unreviewed") ?? hits[0]);
preparePrint();

// What the three pages share.

const KEY = "docweft.key";

export const $ = (selector) => document.querySelector(selector);

// Strings among the children become text nodes, so users' text is never read as markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

// `marks` are [start, end, class], in code points. Where they overlap, the later one shows.
export function marked(text, marks) {
  const characters = [...text];
  const classes = characters.map(() => "");
  for (const [start, end, name] of marks) classes.fill(name, start, end);
  const nodes = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    if (classes[end] === classes[start]) continue;
    const words = characters.slice(start, end).join("");
    nodes.push(classes[start] ? element("mark", { className: classes[start] }, words) : words);
    start = end;
  }
  return nodes;
}

// Marks for the words of `text` that are not in its longest common subsequence with `other`.
export function differences(text, other, name) {
  const [own, theirs] = [text, other].map((each) => each.match(/[\p{Script=Latin}\p{Script=Cyrillic}\p{N}]+|./gsu) ?? []);
  if (own.length * theirs.length > 4e6) return [];
  const common = Array.from({ length: own.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = own.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      common[i][j] = own[i] === theirs[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const marks = [];
  let [j, start] = [0, 0];
  own.forEach((word, i) => {
    while (j < theirs.length && word !== theirs[j] && common[i][j + 1] >= common[i + 1][j]) j++;
    const end = start + [...word].length;
    if (word === theirs[j]) j++;
    else marks.push([start, end, name]);
    start = end;
  });
  return marks;
}

// `body` is a FormData, or an object to send as JSON. Asks for the server's key when one is needed.
export async function call(path, body, method = body ? "POST" : "GET") {
  const sent = sessionStorage.getItem(KEY);
  const headers = sent ? { Authorization: `Bearer ${sent}` } : {};
  const isJson = body && !(body instanceof FormData);
  if (isJson) headers["Content-Type"] = "application/json";
  const response = await fetch(path, { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(() => {
    throw new Error("The server cannot be reached. Your work so far is kept.");
  });
  if (response.ok) return response;
  const { error = response.statusText } = await response.json().catch(() => ({}));
  const stored = sessionStorage.getItem(KEY);
  const key = error === "Invalid API key" && (stored === sent ? prompt("This server needs its key:") : stored);
  if (!key) throw Object.assign(new Error(error), { status: response.status });
  sessionStorage.setItem(KEY, key.trim());
  return call(path, body, method);
}

export const json = async (...request) => (await call(...request)).json();

// `side` is the one that is wanted of a bilingual file.
export function segmentsOf(file, side) {
  const form = new FormData();
  form.set("file", file);
  form.set("side", side);
  return json("segments", form);
}

export function save(content, name) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const VERSION = 1;

export function recall(name, storage = localStorage) {
  const kept = JSON.parse(storage.getItem(`docweft.${name}`));
  return kept?.version === VERSION ? kept.value : null;
}

export function remember(name, value, storage = localStorage) {
  storage.setItem(`docweft.${name}`, JSON.stringify({ version: VERSION, value }));
}

// Calls `draw` when another tab changes what is remembered.
export function onRemembered(name, draw) {
  addEventListener("storage", ({ key }) => key === `docweft.${name}` && draw());
}

export function complain(message) {
  const sentence = message?.replace(/^[a-z]+(?=[ ,:])/, (word) => word[0].toUpperCase() + word.slice(1));
  Object.assign($("#error"), { textContent: sentence ?? "", hidden: !message });
}

// A second click does nothing while the first is at work.
export function onSubmit(form, start) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    complain(null);
    try {
      await start(new FormData(form));
    } finally {
      form.ariaBusy = "false";
    }
  };
}

// The actions in `once` are not repeated by a key that is held down.
export function onKeys(repeating, once, isReady = () => true) {
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const action = once[key] ?? repeating[key];
    const isTyping = event.target.matches("textarea, select, input:not([type=checkbox]), .editor *");
    if (!action || !isReady() || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!(event.repeat && once[key])) action();
  });
}

function choose(input, file) {
  const transfer = new DataTransfer();
  if (file) transfer.items.add(file);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change"));
}

export function emptied(form) {
  for (const input of form.querySelectorAll("[type=file]")) choose(input, null);
}

for (const input of document.querySelectorAll("[type=file]")) {
  const ariaLabel = `Remove the file: ${input.parentNode.firstChild.data.trim()}`;
  const button = element("button", { type: "button", className: "remove", ariaLabel, hidden: !input.files.length }, "Remove");
  button.onclick = () => choose(input, null);
  input.addEventListener("change", () => (button.hidden = !input.files.length));
  input.after(button);
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason.message);
});
addEventListener("error", (event) => complain(event.message));

const bringsFiles = (event) => event.dataTransfer.types.includes("Files") && !event.dataTransfer.types.includes("text/html");
addEventListener("dragover", (event) => bringsFiles(event) && event.preventDefault());

// Dropped files fill the boxes in order: from the one under the pointer, else from the first empty one.
addEventListener("drop", (event) => {
  if (!bringsFiles(event)) return;
  event.preventDefault();
  const boxes = [...document.querySelectorAll(".drop input")];
  const aimed = event.target.closest?.("label")?.querySelector("[type=file]");
  const first = aimed ?? boxes.find((box) => !box.files.length) ?? boxes[0];
  const inputs = boxes.includes(first) ? boxes.slice(boxes.indexOf(first)) : [first];
  [...event.dataTransfer.files].slice(0, inputs.length).forEach((file, number) => choose(inputs[number], file));
});

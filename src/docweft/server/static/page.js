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

export function segmentsOf(file) {
  const form = new FormData();
  form.set("file", file);
  return json("segments", form);
}

export function save(content, name) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const VERSION = 1;

export function recall(name) {
  const kept = JSON.parse(localStorage.getItem(`docweft.${name}`));
  return kept?.version === VERSION ? kept.value : null;
}

export function remember(name, value) {
  localStorage.setItem(`docweft.${name}`, JSON.stringify({ version: VERSION, value }));
}

export function complain(message) {
  Object.assign($("#error"), { textContent: message ?? "", hidden: !message });
}

export function onSubmit(form, start) {
  form.onsubmit = (event) => {
    event.preventDefault();
    complain(null);
    return start(new FormData(form));
  };
}

export function onKeys(actions, isReady = () => true) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
    if (!action || !isReady() || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason.message);
});
addEventListener("error", (event) => complain(event.message));
addEventListener("dragover", (event) => event.preventDefault());

// Dropped files fill the boxes in order: from the one under the pointer, else from the first empty one.
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const boxes = [...document.querySelectorAll(".drop input")];
  const aimed = event.target.closest?.("label")?.querySelector("[type=file]");
  const first = aimed ?? boxes.find((box) => !box.files.length) ?? boxes[0];
  const inputs = boxes.includes(first) ? boxes.slice(boxes.indexOf(first)) : [first];
  [...event.dataTransfer.files].slice(0, inputs.length).forEach((file, number) => {
    const transfer = new DataTransfer();
    transfer.items.add(file);
    inputs[number].files = transfer.files;
  });
});

// The start page: the form, and the list of reviews.

import { $, element, json, onSubmit, recall, remember } from "./page.js";

const names = new Intl.DisplayNames("en", { type: "language" });
let [timer, listed] = [null, ""];

// A server with a key lists only the reviews that this browser knows. Without a name, it is forgotten.
export function note(id, name) {
  remember("reviews", { ...recall("reviews"), [id]: name });
}

export function bar(node, { done, total }) {
  if (total) node.value = done / total;
  else node.removeAttribute("value");
  return node;
}

function language(code) {
  try {
    return code === "auto" ? "…" : names.of(code.replace("_", "-"));
  } catch {
    return code ?? "…";
  }
}

function row({ id, name, languages = [], date, progress, confirmed, sentences }) {
  const words = progress ? `${progress.task}…` : sentences ? `${confirmed} of ${sentences} confirmed` : "";
  const cells = [
    element("a", { href: `#${id}` }, name),
    languages.map(language).join(" → "),
    new Date(date * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    words ? [bar(element("progress", { ariaLabel: name }), progress ?? { done: confirmed, total: sentences }), ` ${words}`] : "Open it to see",
  ];
  return element("tr", {}, cells.map((cell) => element("td", {}, cell)));
}

export async function listReviews() {
  clearTimeout(timer);
  if ($("#start").hidden) return;
  const reviews = await json(`reviews?ids=${Object.keys(recall("reviews") ?? {}).slice(-300)}`);
  $("#reviews").hidden = !reviews.length;
  if (listed !== (listed = JSON.stringify(reviews))) $("#reviews tbody").replaceChildren(...reviews.map(row));
  if (reviews.some((review) => review.progress)) timer = setTimeout(listReviews, 700);
}

onSubmit($("#start form"), async (form) => {
  const { id } = await json("reviews", form);
  note(id, form.get("file").name);
  $("#start").hidden = true;
  location.hash = id;
});

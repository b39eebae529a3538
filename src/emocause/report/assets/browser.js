// Open, filter and page the list of documents. It follows documents.js and excerpts.js in one module.

const PAGE = 30;
const LEADING = 5;
const dialog = document.querySelector("dialog");
const form = dialog.querySelector("form");
const [heading, leading, list, more, matches, lowest] = [
  "heading", "leading", "list", "more", "matches", "lowest",
].map((id) => document.getElementById(id));
const count = (number) => number.toLocaleString("en");
let shown = { found: [], wanted: null };

function chosen(name) {
  const value = form.elements[name]?.value;
  return value ? Number(value) : null;
}

function applyFilters() {
  const [topic, label, group, period, score] = ["topic", "label", "group", "period", "score"].map(chosen);
  const query = form.elements.query.value.trim().toLowerCase();
  const words = query.split(/\s+/);
  const id = query.replace(/^#/, "");
  // One emotion must pass all three: a sure "happiness" doesn't vouch for a doubtful "anger".
  const wanted = (finding) =>
    (topic === null || finding.topics.includes(topic)) &&
    (label === null || finding.label === label) &&
    finding.score >= score;
  const felt = (record) => record.findings.length
    ? record.findings.some(wanted)
    : (topic === null || record.status === topic) && label === null && !score;
  const mentions = (record) => {
    const text = record.text.toLowerCase();
    return words.every((word) => text.includes(word)) || record.id.toLowerCase() === id;
  };
  const found = records.filter((record) =>
    (group === null || record.group === group) &&
    (period === null || record.period === period) &&
    felt(record) &&
    (!query || mentions(record)));

  const subject = topics[topic ?? label];
  heading.replaceChildren(subject ? named(subject) : "Documents");
  lowest.textContent = form.elements.score.ariaValueText = decimal(score);
  matches.textContent = `${count(found.length)} document${found.length === 1 ? "" : "s"}`;
  const stressed = subject || score ? wanted : () => false;
  shown = { found: found.flatMap((record) => partsOf(record, stressed)), wanted: stressed };
  leading.replaceChildren(...(topics[topic]?.kind === "theme" ? [] : leadingThemes(found, wanted)));
  list.replaceChildren();
  showMore();
}

// What lies behind one emotion, or one search: each button narrows the list to a theme.
function leadingThemes(found, wanted) {
  const sizes = topics.map(() => 0);
  for (const record of found) {
    for (const topic of new Set(record.findings.filter(wanted).flatMap((f) => f.topics))) sizes[topic]++;
  }
  const ranked = [...topics.keys()].filter((topic) => topics[topic].kind === "theme" && sizes[topic]);
  return ranked.sort((a, b) => sizes[b] - sizes[a]).slice(0, LEADING).map((topic) => element(
    "button", { className: topics[topic].polarity, value: topic },
    span("signed", named(topics[topic])), " ", element("b", {}, count(sizes[topic])),
  ));
}

function showMore() {
  const { found, wanted } = shown;
  const start = list.children.length;
  const articles = found.slice(start, start + PAGE).map((record) => drawDocument(record, wanted));
  list.append(...articles);
  more.hidden = list.children.length === found.length;
  more.textContent = `Show more (${count(found.length - list.children.length)} left)`;
  return articles[0];
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (!opener) return;
  form.reset();
  const { open, ...filters } = opener.dataset;
  for (const [name, value] of Object.entries(filters)) form.elements[name].value = value;
  applyFilters();
  dialog.showModal();
  dialog.scrollTop = 0;
  // Focusing the search box raises a phone's keyboard, so do it only when that was asked for.
  (Object.keys(filters).length ? heading : form.elements.query).focus();
});

leading.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  form.elements.topic.value = button.value;
  applyFilters();
  heading.focus();
});
form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
// Focus moves to the first new document, or the keyboard would skip them all.
more.addEventListener("click", () => Object.assign(showMore(), { tabIndex: -1 }).focus());
list.addEventListener("pointerover", lightLinks);
list.addEventListener("focusin", lightLinks);
document.getElementById("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("pointerdown", ({ target, clientX }) => {
  if (target === dialog && clientX < dialog.getBoundingClientRect().left) dialog.close();
});

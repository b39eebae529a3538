// Draw one document. Users' text only ever enters the page as text nodes.

const read = (id) => JSON.parse(document.getElementById(id).textContent);
const topics = read("topics").map(([kind, name, polarity, lang]) => ({ kind, name, polarity, lang }));
// The positions are those that records.py writes.
const records = read("records").map(
  ([text, findings, status, [group, period], id, details, failure, lang]) => ({
    text, status, group, period, id, details, failure, lang,
    findings: findings.map(([topics, label, score, clause, cue, causes, context, contextual]) => (
      { topics, label, score, clause, cue, causes, context, contextual }
    )),
  }),
);

// A child may be an array, since a long text has more pieces than a call takes arguments.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) node.append(child);
  return node;
}

const span = (className, ...children) => element("span", { className }, ...children);
const named = ({ name, lang }) => element("bdi", { lang }, name);
const decimal = (hundredths) => (hundredths / 100).toFixed(2);
const sideOf = (finding) => topics[finding.label].polarity ?? "neither";

function marksOf(finding, index) {
  const number = index + 1;
  const mark = ([start, end], style, tag) => ({ start, end, style, tag, number });
  return [
    mark(finding.clause, `emotion ${sideOf(finding)}`, `E${number}`),
    ...(finding.cue ? [mark(finding.cue, "cue")] : []),
    ...finding.causes.map(([offsets]) => mark(offsets, "cause", `C${number}`)),
    ...finding.context.map((offsets) => mark(offsets, "context", `ctx${number}`)),
  ];
}

// Spans overlap, so the text is cut at every edge and each piece takes all that cover it.
function drawText(record, slice, length) {
  const marks = record.findings.flatMap(marksOf);
  const edges = [...new Set([0, length, ...marks.flatMap(({ start, end }) => [start, end])])];
  edges.sort((a, b) => a - b);
  const places = new Map(edges.map((edge, index) => [edge, index]));
  const covers = edges.slice(1).map(() => []);
  for (const mark of marks) {
    for (const over of covers.slice(places.get(mark.start), places.get(mark.end))) over.push(mark);
  }
  const pieces = covers.map((over, index) => {
    const [start, end] = [edges[index], edges[index + 1]];
    if (!over.length) return slice([start, end]);
    const className = over.map((mark) => mark.style).join(" ");
    const piece = element("mark", { className }, slice([start, end]));
    piece.dataset.links = over.map((mark) => mark.number).join(" ");
    const tags = over.filter((mark) => mark.tag && mark.end === end).map((mark) => mark.tag);
    if (tags.length) piece.dataset.tags = tags.join(" ");
    return piece;
  });
  return element("p", { className: "text", lang: record.lang }, pieces);
}

function drawFinding(finding, number, quote) {
  const emotion = span(
    "feeling",
    span("tag", `E${number}`), " ",
    element("b", {}, named(topics[finding.label])), " ",
    span("muted", decimal(finding.score)),
  );
  const reasons = finding.causes.map(([offsets, score, topic]) => {
    const reason = span("reason", span("muted", "because "), quote(offsets), " ", span("muted", decimal(score)));
    if (topics[topic].kind === "theme") reason.append(" ", span("chip", named(topics[topic])));
    return reason;
  });
  if (!reasons.length) reasons.push(span("reason muted", "no cause given"));
  for (const offsets of finding.context) reasons.push(span("reason", span("muted", "given "), quote(offsets)));
  if (finding.contextual) reasons.push(span("contextual", "Depends on context"));
  const row = element("li", { className: sideOf(finding), tabIndex: 0 }, emotion, span("reasons", ...reasons));
  row.dataset.links = number;
  return row;
}

function drawDocument(record, wanted) {
  // Offsets count code points, and JavaScript's strings count an emoji as two.
  const points = Array.from(record.text);
  const slice = ([start, end]) => points.slice(start, end).join("");
  const quote = (offsets) => element("q", { lang: record.lang }, slice(offsets));
  const details = [`#${record.id}`, ...record.details].filter(Boolean).map((detail) => (
    element("bdi", /\p{Script=Han}/u.test(detail) ? { lang: "zh" } : {}, detail)
  ));
  const rows = record.findings.map((finding, index) => {
    const row = drawFinding(finding, index + 1, quote);
    row.classList.toggle("wanted", wanted(finding));
    return row;
  });
  const outcome = rows.length
    ? element("ul", {}, rows)
    : element("p", { className: "outcome muted" }, topics[record.status].name, record.failure && `: ${record.failure}`);
  return element(
    "article", {},
    element("p", { className: "details muted" }, ...details),
    drawText(record, slice, points.length),
    outcome,
  );
}

// Pointing at, or tabbing to, any part of a finding lights up its other parts.
function lightLinks({ target }) {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const source = target.closest("[data-links]");
  for (const number of source?.dataset.links.split(" ") ?? []) {
    const parts = source.closest("article").querySelectorAll(`[data-links~="${number}"]`);
    for (const part of parts) part.classList.add("lit");
  }
}

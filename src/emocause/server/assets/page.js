// Ask the service and draw its answers. It follows the report's documents.js in one module.

const NEEDS_CONTEXT = Number(document.body.dataset.needsContext);
// The analyzer takes this many clauses on each side of an emotion as its context.
const MARGIN = Number(document.body.dataset.margin);
const PAUSE_MS = 250;
const READINGS = {
  causal: "The causes explain the emotion",
  without_context: "Judged without the context",
  with_context: "Judged with the context",
  conditional: "The pair needs its context",
};
const part = (id) => document.getElementById(id);
const asking = new Map();

// A newer question cancels the one before it, so that a slow answer can't replace a later one.
async function ask(path, body, target, draw) {
  asking.get(target)?.abort();
  const controller = new AbortController();
  asking.set(target, controller);
  target.ariaBusy = "true";
  const key = part("key")?.value.trim();
  const answer = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify(body),
    signal: controller.signal,
  })
    .then((response) => response.json())
    .catch((fault) => ({ error: { message: `no answer from the service (${fault.message})` } }));
  if (controller.signal.aborted) return;
  target.replaceChildren(...(answer.error ? [drawProblem(answer.error)] : draw(answer)));
  target.ariaBusy = "false";
}

function drawProblem({ code, message }) {
  const said = code === "unauthorized" ? "The API key is missing or wrong: enter it above." : message;
  return element("p", { className: "problem", role: "alert" }, said);
}

// From the public record to the shape that drawDocument takes, as the report's records.py does.
function recordOf({ id, text, language, emotions, error }) {
  topics.length = 0;
  const topic = (kind, name, polarity) => topics.push({ kind, name, polarity, lang: "" }) - 1;
  const offsets = ({ start, end }) => [start, end];
  const status = topic("status", error ? "Failed" : "No emotion found");
  const findings = emotions.map(({ label, polarity, score, clause, cue, causes, context }) => ({
    label: topic("label", label, polarity),
    score: 100 * score,
    clause: offsets(clause),
    cue: cue && offsets(cue),
    causes: causes.map((cause) => [offsets(cause.phrase ?? cause.clause), 100 * cause.score, status]),
    context: (context?.clauses ?? []).filter(({ effect }) => effect > 0).map(({ clause }) => offsets(clause)),
    contextual: context?.conditional >= NEEDS_CONTEXT,
  }));
  return { id, text, findings, status, details: [], failure: error?.message ?? "", lang: language ?? "" };
}

function drawResult({ documents: [result] }) {
  const article = drawDocument(recordOf(result), () => false);
  const rows = article.querySelectorAll("li");
  const choose = (index) => {
    rows.forEach((row, place) => row.classList.toggle("wanted", place === index));
    explore(result, result.emotions[index]);
  };
  result.emotions.forEach(({ context }, index) => {
    if (!context) return;
    const onclick = () => {
      choose(index);
      part("before").focus();
    };
    const button = element("button", { className: "explore", onclick }, "Edit the context");
    rows[index].querySelector(".reasons").append(button);
  });
  const first = result.emotions.findIndex(({ context }) => context);
  if (first >= 0) choose(first);
  return [article];
}

function explore({ text, clauses }, emotion) {
  // Offsets count code points, and JavaScript's strings count an emoji as two.
  const points = Array.from(text);
  const lines = (spans) => spans.map(([start, end]) => points.slice(start, end).join("")).join("\n");
  const causes = new Set(emotion.causes.map(({ clause }) => clause.start));
  const at = emotion.clause.start;
  const centre = clauses.findIndex(([start]) => start === at);
  const others = clauses.filter(([start], place) => Math.abs(place - centre) <= MARGIN && !causes.has(start));
  part("before").value = lines(others.filter(([start]) => start < at));
  part("causes").value = lines(clauses.filter(([start]) => causes.has(start)));
  part("emotion").value = emotion.clause.text;
  part("after").value = lines(others.filter(([start]) => start > at));
  part("context").hidden = false;
  check();
}

function check() {
  const lines = (id) => part(id).value.split("\n").filter((line) => line.trim());
  const [before, causes, after] = ["before", "causes", "after"].map(lines);
  ask("v1/check", { emotion: part("emotion").value, causes, before, after }, part("verdict"), drawVerdict);
}

function drawVerdict(verdict) {
  const reading = (...children) => element("div", { className: "reading" }, ...children);
  const readings = Object.entries(READINGS).map(([name, caption]) => reading(
    span("", caption),
    element("b", { id: name }, verdict[name].toFixed(2)),
    element("progress", { value: verdict[name], ariaHidden: "true" }),
  ));
  const effects = verdict.clauses.map(({ clause, effect }) => reading(
    element("q", /\p{Script=Han}/u.test(clause.text) ? { lang: "zh" } : {}, clause.text),
    span("muted", `${effect < 0 ? "−" : "+"}${Math.abs(effect).toFixed(2)}`),
  ));
  const heading = element("h3", {}, "How much each clause supports the pair");
  return effects.length ? [...readings, heading, ...effects] : readings;
}

function analyse() {
  part("context").hidden = true;
  ask("v1/extract", { texts: [part("text").value] }, part("result"), drawResult);
}

let typing;
part("parts").addEventListener("input", () => {
  part("verdict").ariaBusy = "true";
  clearTimeout(typing);
  typing = setTimeout(check, PAUSE_MS);
});
part("analyse").addEventListener("click", analyse);
part("text").addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) analyse();
});
part("result").addEventListener("pointerover", lightLinks);
part("result").addEventListener("focusin", lightLinks);

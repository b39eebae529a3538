// A book with thousands of marks would freeze the tab, so it is listed in parts.

const PART = 30; // findings

// The record itself, or those of its parts that have a wanted finding.
function partsOf(record, wanted) {
  if (record.findings.length <= PART) return [record];
  const points = Array.from(record.text);
  const total = Math.ceil(record.findings.length / PART);
  const any = record.findings.some(wanted);
  const parts = [];
  for (let index = 0, reached = 0; index < total; index++) {
    const findings = record.findings.slice(index * PART, (index + 1) * PART);
    const marks = findings.flatMap(marksOf);
    // Parts leave no text out, and overlap where a cause lies before or after its own part.
    const start = Math.min(reached, ...marks.map((mark) => mark.start));
    reached = index + 1 < total ? Math.max(reached, ...marks.map((mark) => mark.end)) : points.length;
    if (any && !findings.some(wanted)) continue;
    parts.push({
      ...record,
      text: points.slice(start, reached).join(""),
      findings: findings.map((finding) => shifted(finding, start)),
      details: [...record.details, `part ${index + 1} of ${total}`],
    });
  }
  return parts;
}

function shifted(finding, start) {
  const shift = (offsets) => offsets?.map((offset) => offset - start);
  return {
    ...finding,
    clause: shift(finding.clause),
    cue: shift(finding.cue),
    causes: finding.causes.map(([offsets, ...rest]) => [shift(offsets), ...rest]),
    context: finding.context.map(shift),
  };
}

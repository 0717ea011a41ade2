// The parts that every view is made of: a problem, a solution with its label, a call.

const LABELLERS = { rules: "rules", judge: "a judge model", human: "a person", imported: "import" };

function pill(words, tone = "plain") {
  return el(`span.pill.${tone}`, el("bdi", words));
}

function spaced(word) {
  return word.replaceAll("_", " ");
}

/** Its body is built when it is first opened: one cell may hold a thousand calls. */
function folded(kind, summary, body, open = false) {
  const details = el(`details.${kind}`, el("summary", summary));
  const fill = () => details.children.length === 1 && details.append(el("div", body()));
  details.addEventListener("toggle", fill);
  details.open = open;
  if (open) fill();
  return details;
}

function strategyName(problem, id) {
  if (id.startsWith("other:")) return `new: ${id.slice("other:".length)}`;
  return problem.strategies.find((strategy) => strategy.id === id)?.name ?? id;
}

/** Signs and words, which say the same as the colours do. */
function verdictPills(cell, attempt) {
  const label = attempt.label;
  if (!label) return [pill(`! ${spaced(attempt.status)}`, "failed")];
  if (!label.strategy) return [pill(label.correct === false ? "✗ incorrect" : "✗ unsound", "wrong")];
  const unclear = label.strategy === "unclear";
  return [
    label.correct ? pill("✓ correct", "right") : pill("○ unchecked"),
    unclear ? pill("strategy unclear", "doubt") : pill(strategyName(data.problems[cell.problem], label.strategy), "strategy"),
    label.weak && pill("thin evidence", "doubt"),
  ];
}

function labelFacts(cell, attempt) {
  const label = attempt.label;
  const fact = (name, ...values) => [el("dt", name), el("dd", values)];
  if (!label) return el("dl.facts", fact("Not a solution", data.failures[attempt.status] ?? "it failed"));
  const problem = data.problems[cell.problem];
  const votes = attempt.votes?.map(([who, id]) => `${who}: ${strategyName(problem, id)}`).join(" · ");
  return el(
    "dl.facts",
    fact("Answer", label.answer === undefined ? "none found" : textBlock(label.answer)),
    label.reason !== undefined && fact("Why", textBlock(label.reason)),
    label.evidence && fact("Evidence", label.evidence.map(textBlock)),
    fact("Labelled by", LABELLERS[label.source] ?? label.source, votes && ` (${votes})`),
  );
}

function solutionCard(cell, attempt, title) {
  const head = el("header", el("b", el("bdi", title)), verdictPills(cell, attempt));
  const card = el("div.card", head, textBlock(attempt.text), labelFacts(cell, attempt));
  card.dataset.attempt = attempt.id;
  return card;
}

function problemCard(problem) {
  const answer = problem.answer ? `answer: ${problem.answer}` : "no answer given";
  const head = el("header", el("b", "Problem ", el("bdi", problem.id)), el("small", el("bdi", answer)));
  return el("div.card.asked", head, textBlock(problem.text));
}

function message(role, index) {
  const known = ["system", "user", "assistant", "reply"].includes(role);
  return el(known ? `div.message.${role}` : "div.message", el("span.role", role), textBlock(index));
}

function callTitle(call) {
  return [
    el("b", el("bdi", call.node + (call.agent ? ` (${call.agent})` : ""))),
    el("small", `${call.branch ?? ""} #${call.sample + 1}`),
    call.status !== "ok" && pill(`! ${spaced(call.status)}`, "failed"),
    call.replaced && pill("replaced by a retry"),
  ];
}

function callFacts(call) {
  return [
    source(call.settings),
    call.seed && `seed ${call.seed}`,
    call.tokens && `${counted(call.tokens[0], "token")} in, ${call.tokens[1].toLocaleString("en")} out`,
    call.cost && `$${call.cost.toFixed(6)}`,
    call.reused ? "reused from an earlier run" : `${call.seconds} s`,
  ].filter(Boolean).join(" · ");
}

function callCard(call, open = false) {
  const body = () => [
    (call.messages ?? []).map(([role, index]) => message(role, index)),
    message("reply", call.reply),
    call.error && el("p.notice", call.error),
    el("p.caption", callFacts(call)),
  ];
  return folded("call", callTitle(call), body, open);
}

function callsBehind(cell, attempt) {
  return (attempt.calls ?? []).map((place) => cell.calls[place]);
}

/** Whatever keeps a cell from being a whole result. */
function standing(cell) {
  return [
    cell.status === "pending" && "Pending: this cell has not finished. `simstud resume` continues it.",
    cell.status === "failed" && `Failed: ${cell.error}`,
    cell.status === "done" && !cell.attempts.length && "The technique finished without a solution.",
    cell.capped && `Cut short: ${cell.capped}`,
  ].filter(Boolean).map((words) => el("p.notice", words));
}

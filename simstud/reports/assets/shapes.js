// A whole cell, drawn in its technique's own shape.

const NODE_MARKS = new Map([
  ["duplicate", ["✂ duplicate, removed", "doubt"]],
  ["finished", ["■ finished", "plain"]],
  ["capped", ["… stopped at the cap", "doubt"]],
  ["failed", ["! failed", "failed"]],
]);

function attemptName(cell, attempt) {
  const meta = attempt.meta ?? {};
  if (meta.agent && meta.turn) return `${meta.agent}, turn ${meta.turn}`;
  if (meta.round) return `Round ${meta.round}`;
  if (meta.path) return `Path ${meta.path}`;
  return meta.language ?? `${attempt.label ? "Solution" : "Attempt"} ${cell.attempts.indexOf(attempt) + 1}`;
}

function linkedCard(cell, attempt, open) {
  const card = solutionCard(cell, attempt, attemptName(cell, attempt));
  card.firstChild.append(opener(attempt, open));
  return card;
}

function opener(attempt, open) {
  return Object.assign(el("button.link", "Conversation"), { onclick: () => open(attempt) });
}

function drawTree(cell, open) {
  const ends = new Map(cell.attempts.map((attempt) => [attempt.meta?.path, attempt]));
  const root = el("ul.tree");
  const branches = new Map();
  for (const node of cell.tree) {
    const [mark, end] = [NODE_MARKS.get(node.status), ends.get(node.id)];
    const head = el("header", el("b", node.id), mark && pill(...mark), end && [verdictPills(cell, end), opener(end, open)]);
    const texts = [node.explanation, node.equation].filter(source).map(textBlock);
    const step = el(node.status === "duplicate" ? "div.step.removed" : "div.step", head, texts);
    if (end) step.dataset.attempt = end.id;
    branches.set(node.id, el("ul"));
    const parent = branches.get(node.id.split(".").slice(0, -1).join("."));
    (parent && parent !== branches.get(node.id) ? parent : root).append(el("li", step, branches.get(node.id)));
  }
  const pathless = cell.attempts.filter((attempt) => !branches.has(attempt.meta?.path));
  return [root, pathless.map((attempt) => linkedCard(cell, attempt, open))];
}

function drawDebate(cell, open) {
  const voices = [...new Set(cell.attempts.map((attempt) => attempt.meta?.agent))];
  return cell.attempts.map((attempt) =>
    el(`div.voice.seat-${voices.indexOf(attempt.meta?.agent) % 4}`, linkedCard(cell, attempt, open)),
  );
}

function drawRounds(cell, open) {
  return cell.attempts.map((attempt, place) => {
    const [banned, before] = [attempt.banned ?? [], cell.attempts[place - 1]?.banned ?? []];
    const items = banned.map((index) => el(before.includes(index) ? "li" : "li.new", textBlock(index)));
    const card = linkedCard(cell, attempt, open);
    card.firstChild.after(el("div.banned", el("small", `${banned.length || "Nothing"} banned`), el("ul", items)));
    return card;
  });
}

/** The last call's reply is the attempt itself, or holds it. */
function drawChains(cell, open) {
  return cell.attempts.map((attempt) => {
    const steps = callsBehind(cell, attempt).slice(0, -1).map((call) => message(`↓ ${call.node}`, call.reply));
    const card = linkedCard(cell, attempt, open);
    card.firstChild.after(el("div.chain", steps));
    return card;
  });
}

function drawAll(cell, open) {
  return cell.attempts.map((attempt) => linkedCard(cell, attempt, open));
}

/** Its name and how to draw it: the declared view if the cell has the data, since any graph may declare any. */
function shapeOf(cell) {
  const noted = (key) => cell.attempts.some((attempt) => attempt.meta?.[key]);
  if (cell.view === "tree") return ["Tree", drawTree];
  if (cell.view === "debate" && noted("agent")) return ["Debate", drawDebate];
  if (cell.view === "rounds" && noted("round")) return ["Rounds", drawRounds];
  if (cell.view === "chain") return ["Chains", drawChains];
  return ["Whole cell", drawAll];
}

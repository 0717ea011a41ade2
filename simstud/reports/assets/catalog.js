// What the explorer lists, and how filters narrow it.

/** An attempt, or a cell that has none, so that what is missing has a row too. */
const entries = data.cells.flatMap((cell) =>
  (cell.attempts.length ? cell.attempts : [null]).map((attempt) => ({
    cell,
    attempt,
    ...data.rows[cell.row],
    problem: data.problems[cell.problem],
  })),
);
entries.forEach((entry, place) => (entry.place = place));

const strategyOf = (entry) => entry.attempt?.label?.strategy;
const hasStrategy = (entry) => Boolean(strategyOf(entry)) && strategyOf(entry) !== "unclear";
const failedAttempt = (entry) => Boolean(entry.attempt) && entry.attempt.status !== "ok";

function isInvented(entry) {
  const used = entry.problem.strategies.filter((strategy) => strategy.share);
  return hasStrategy(entry) && used.length > 0 && !used.some((strategy) => strategy.id === strategyOf(entry));
}

/** The choices of a filter, as a map from its value to its words and its test. */
function choices(list) {
  return new Map(list.map(([value, words, test]) => [value, { words, test }]));
}

function distinct(field, words = (value) => value) {
  const values = [...new Set(entries.map(field))].filter(Boolean);
  return values.map((value) => [value, words(value), (entry) => field(entry) === value]);
}

const FILTERS = {
  model: choices(distinct((entry) => entry.model)),
  technique: choices(distinct((entry) => entry.technique)),
  problem: choices(distinct((entry) => entry.problem.id)),
  verdict: choices([
    ["correct", "correct", strategyOf],
    ["labelled", "correct, with a strategy", hasStrategy],
    ["invented", "correct, used by no student", isInvented],
    ["unclear", "correct, strategy unclear", (entry) => strategyOf(entry) === "unclear"],
    ["weak", "labelled on thin evidence", (entry) => entry.attempt?.label?.weak],
    ["incorrect", "incorrect", (entry) => entry.attempt?.label && !strategyOf(entry)],
  ]),
  failure: choices([
    ["none", "none", (entry) => entry.attempt?.label],
    ["any", "any", (entry) => !entry.attempt?.label],
    ["unusable", "unusable reply", (entry) => failedAttempt(entry) && data.completed.includes(entry.attempt.status)],
    ["lost", "lost to a limit or fault", (entry) => failedAttempt(entry) && !data.completed.includes(entry.attempt.status)],
    ["missing", "in a missing cell", (entry) => entry.cell.missing],
    ["capped", "in a capped cell", (entry) => entry.cell.capped],
    ...distinct((entry) => failedAttempt(entry) && entry.attempt.status, spaced),
  ]),
  labeller: choices(distinct((entry) => entry.attempt?.label?.source, (name) => LABELLERS[name] ?? name)),
};

/** Strategies belong to a problem. Without one, they go by their ids. */
function strategyChoices(query) {
  const problem = data.problems.find(({ id }) => id === query.problem);
  const given = entries.filter((entry) => hasStrategy(entry) && (!problem || entry.problem === problem)).map(strategyOf);
  const ids = new Set([...(problem?.strategies.map(({ id }) => id) ?? []), ...given.sort()]);
  const name = (id) => strategyName(problem ?? { strategies: [] }, id);
  return choices([...ids].map((id) => [id, name(id), (entry) => strategyOf(entry) === id]));
}

function filtersFor(query) {
  return { ...FILTERS, strategy: strategyChoices(query) };
}

const searchable = [];

/** In a text as it was written, or as it is shown, where \frac{3}{40} is 3/40. */
function hasWords(index, wanted) {
  searchable[index] ??= `${source(index)}\n${flattened(source(index))}`.toLowerCase();
  return searchable[index].includes(wanted);
}

function mentions(entry, wanted, deep) {
  const { cell, attempt } = entry;
  if (attempt ? hasWords(attempt.text, wanted) : cell.error?.toLowerCase().includes(wanted)) return true;
  if (!deep) return false;
  return (attempt ? callsBehind(cell, attempt) : cell.calls).some(
    (call) => hasWords(call.reply, wanted) || call.messages?.some(([, index]) => hasWords(index, wanted)),
  );
}

function matching(query) {
  const tests = Object.entries(filtersFor(query))
    .filter(([name]) => query[name])
    .map(([name, options]) => options.get(query[name])?.test ?? (() => false));
  const wanted = query.q?.trim().toLowerCase();
  return entries.filter((entry) => tests.every((test) => test(entry)) && (!wanted || mentions(entry, wanted, query.deep)));
}

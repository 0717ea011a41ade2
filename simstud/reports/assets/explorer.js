// The traces, over the report. Filters and the chosen solution live in the address, so a link keeps them.

const PREFIX = "#traces?";
const BATCH = 60;

const byId = (id) => document.getElementById(id);
const explorer = byId("explorer");
const control = (name) => explorer.querySelector(`[name="${name}"]`);
const narrow = matchMedia("(max-width: 800px)");

const view = { query: {}, found: [], chosen: null, tab: 0, cameFromReport: false };

function remember() {
  const chosen = view.chosen?.attempt ? { id: view.chosen.attempt.id } : {};
  const given = Object.entries({ ...view.query, ...chosen }).filter(([, value]) => value);
  try {
    history.replaceState(null, "", PREFIX + new URLSearchParams(given));
  } catch {
    // Browsers limit how often the address may change, and a held arrow key can pass that.
  }
}

function drawFilters() {
  for (const [name, options] of Object.entries(filtersFor(view.query))) {
    const value = view.query[name] ?? "";
    const listed = [["", "all"], ...[...options].map(([key, { words }]) => [key, words])];
    if (value && !options.has(value)) listed.push([value, value]);
    control(name).replaceChildren(...listed.map(([key, words]) => new Option(spelledOut(words), key)));
    control(name).value = value;
    control(name).classList.toggle("set", value !== "");
  }
  const set = explorer.querySelectorAll("select.set").length;
  byId("fold").textContent = set ? `Filters (${set})` : "Filters";
}

function whereabouts({ cell, model, technique, problem }) {
  const repeat = cell.repeat > 0 && `repeat ${cell.repeat + 1}`;
  return { model: FILTERS.model.size > 1 && model, technique, problem: `problem ${problem.id}`, repeat };
}

function dotted(parts) {
  return parts.filter(Boolean).map((part, place) => [place > 0 && " · ", el("bdi", part)]);
}

function listItem(entry) {
  const { cell, attempt } = entry;
  const { model, technique, problem, repeat } = whereabouts(entry);
  const button = el(
    "button",
    el("small", dotted([technique, problem, repeat, attempt && attemptName(cell, attempt), model])),
    el("span.pills", attempt ? verdictPills(cell, attempt) : pill(cell.status === "done" ? "no solution" : cell.status, "failed")),
    attempt && line("span.snippet", flattened(source(attempt.text).slice(0, 400))),
  );
  button.dataset.place = entry.place;
  button.onclick = () => read(entry);
  return el("li", button);
}

function listUpTo(size) {
  const list = byId("entries");
  list.append(...view.found.slice(list.children.length, size).map(listItem));
  byId("more").hidden = list.children.length >= view.found.length;
}

function drawList(wantedId) {
  view.found = matching(view.query);
  const solutions = view.found.filter((entry) => entry.attempt?.label).length;
  const failed = view.found.filter(failedAttempt).length;
  const empty = view.found.length - solutions - failed;
  const counts = [counted(solutions, "solution"), failed && counted(failed, "failed attempt"), empty && counted(empty, "empty cell")];
  byId("count").textContent = counts.filter(Boolean).join(", ");
  byId("entries").replaceChildren();
  byId("listing").scrollTop = 0;
  listUpTo(BATCH);
  explorer.classList.remove("reading");
  const wanted = wantedId && [...view.found, ...entries].find((entry) => entry.attempt?.id === wantedId);
  if (wanted) read(wanted);
  else choose(view.found[0] ?? null);
}

function choose(entry) {
  view.chosen = entry;
  const position = view.found.indexOf(entry);
  if (position >= byId("entries").children.length) listUpTo(position + BATCH);
  byId("entries").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = byId("entries").children[position]?.firstChild;
  button?.setAttribute("aria-current", "true");
  button?.scrollIntoView({ block: "nearest" });
  drawDetail();
  remember();
  return button;
}

/** On a narrow screen the list and the solution take turns. */
function read(entry) {
  explorer.classList.add("reading");
  choose(entry);
  if (narrow.matches) byId("detail").focus();
}

function conversation(cell, attempt) {
  const calls = callsBehind(cell, attempt);
  const notes = Object.entries(attempt.meta ?? {}).map(([name, value]) => `${name}: ${value}`);
  return [
    solutionCard(cell, attempt, attemptName(cell, attempt)),
    notes.length > 0 && el("p.caption", dotted(notes)),
    el("h4", calls.length ? `The conversation behind it: ${counted(calls.length, "call")}` : "Its graph named no calls for it"),
    calls.map((call, place) => callCard(call, place >= calls.length - 4)),
  ];
}

function tabsOf({ cell, attempt }) {
  const calls = [`All ${counted(cell.calls.length, "call")}`, () => cell.calls.map((call) => callCard(call, cell.calls.length < 3))];
  if (!attempt) return [calls];
  const [shape, draw] = shapeOf(cell);
  const open = (other) => {
    view.tab = 0;
    choose(entries.find((entry) => entry.attempt === other));
  };
  return [["Solution", () => conversation(cell, attempt)], [shape, () => draw(cell, open)], calls];
}

function drawDetail() {
  const [entry, detail] = [view.chosen, byId("detail")];
  if (!entry) return detail.replaceChildren(el("p.none", "Nothing matches. Clear a filter, or search the calls too."));
  const tabs = tabsOf(entry);
  const current = Math.min(view.tab, tabs.length - 1);
  const buttons = tabs.map(([name], place) => {
    const button = el("button", name);
    button.setAttribute("aria-pressed", place === current);
    button.onclick = () => {
      view.tab = place;
      drawDetail();
      detail.querySelector('[aria-pressed="true"]').focus({ preventScroll: true });
    };
    return button;
  });
  const back = Object.assign(el("button.back", "← List"), { onclick: () => explorer.classList.remove("reading") });
  const { technique, problem, repeat } = whereabouts(entry);
  const title = el("header", back, el("h3", dotted([technique, problem, repeat])), el("small", el("bdi", entry.model)));
  const body = el("div.body", tabs[current][1]());
  for (const card of body.querySelectorAll("[data-attempt]")) {
    card.classList.toggle("chosen", current === 1 && card.dataset.attempt === entry.attempt.id);
  }
  detail.replaceChildren(title, problemCard(entry.problem), ...standing(entry.cell), el("div.tabs", buttons), body);
  detail.scrollTop = 0;
}

function refine(changes) {
  Object.assign(view.query, changes);
  drawFilters();
  drawList();
}

function followAddress() {
  if (!location.hash.startsWith(PREFIX)) return explorer.close();
  const { id, ...query } = Object.fromEntries(new URLSearchParams(location.hash.slice(PREFIX.length)));
  Object.assign(view, { query, tab: 0 });
  control("q").value = query.q ?? "";
  control("deep").checked = Boolean(query.deep);
  if (!explorer.open) explorer.showModal();
  drawFilters();
  drawList(id);
}

function leave() {
  if (view.cameFromReport) return history.back();
  history.replaceState(null, "", location.href.split("#")[0]);
  explorer.close();
}

function onKey(event) {
  if (event.target.matches("input[type=search], select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const arrows = byId("detail").contains(event.target) ? {} : { ArrowDown: 1, ArrowUp: -1 };
  const step = { j: 1, k: -1, ...arrows }[event.key];
  const next = step && view.found[view.found.indexOf(view.chosen) + step];
  if (next) choose(next)?.focus();
  if (event.key === "/") control("q").focus();
  if (step || event.key === "/") event.preventDefault();
}

for (const select of explorer.querySelectorAll("select")) {
  // Another problem has other strategies.
  select.onchange = () => refine({ ...(select.name === "problem" && { strategy: "" }), [select.name]: select.value });
}
let typing;
control("q").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => explorer.open && refine({ q: control("q").value }), 150);
};
control("deep").onchange = () => refine({ deep: control("deep").checked ? "1" : "" });
byId("clear").onclick = () => {
  history.replaceState(null, "", PREFIX);
  followAddress();
};
byId("raw").onchange = drawDetail;
byId("more").onclick = () => listUpTo(byId("entries").children.length + BATCH);
byId("fold").onclick = () => explorer.classList.toggle("filtering");
byId("leave").onclick = leave;
explorer.onkeydown = onKey;
explorer.oncancel = (event) => {
  event.preventDefault();
  leave();
};
new IntersectionObserver(([seen]) => seen.isIntersecting && byId("more").click()).observe(byId("more"));
addEventListener("hashchange", (event) => {
  view.cameFromReport = !event.oldURL.includes(PREFIX);
  followAddress();
});
followAddress();

// Text as elements. Nothing here or elsewhere parses a string as markup.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const LONGEST = 20000;
// The report spells out control characters, so this one is never part of a text.
const FORMULA = "\u0001";
const BOLD = /(?<![\w*)\].,])\*\*(?=[^\s*])((?:[^*\n]|\*(?!\*)){1,400}?)(?<=\S)\*\*(?![\d*(]|[.,]\d)/;
const HEADING = /^#{1,6} +(?!of )(?=\S)/; // "# of cups" is a count
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

const data = JSON.parse(document.getElementById("data").textContent);

/** `el("p.note", "words", child)`. Children that are not nodes become text; null and false are skipped. */
function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child instanceof Node ? child : spelledOut(String(child)));
  }
  return element;
}

function spelledOut(text) {
  return text.replace(CONTROL, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function source(index) {
  const parts = data.texts[index];
  return typeof parts === "string" ? parts : parts.map((p) => (typeof p === "string" ? p : data.formulas[p][0])).join("");
}

/** On one line, with the commonest LaTeX as it would be typed, for lists and for search. */
function flattened(text) {
  const signs = { times: "×", div: "÷", cdot: "·", approx: "≈" };
  return text
    .replace(/\\(?:text|textbf|mathrm|boxed)\{([^{}]*)\}/g, "$1")
    .replace(/(\d?)\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, (_, whole, top, bottom) => {
      const [a, b] = [top, bottom].map((part) => (/^[\w.]+$/.test(part.trim()) ? part.trim() : `(${part})`));
      return `${whole && `${whole} `}${a}/${b}`;
    })
    .replace(/\\(times|div|cdot|approx)\b/g, (_, name) => signs[name])
    .replace(/\\[()[\]]|\$\$|^#+ (?!of )|\\(?=[$%])|\*\*(?=\p{L})|(?<=[\p{L}:])\*\*/gmu, "")
    .replace(/\s+/g, " ");
}

function mathElement([tag, ...rest]) {
  const element = document.createElementNS(MATHML, tag);
  for (const part of rest) {
    if (typeof part === "string") element.append(part);
    else if (Array.isArray(part)) element.append(mathElement(part));
    else for (const [name, value] of Object.entries(part)) element.setAttribute(name, value);
  }
  return element;
}

function formula(index) {
  const [written, displayed, tree] = data.formulas[index];
  const holder = el(displayed ? "span.formula.displayed" : "span.formula");
  holder.append(mathElement(["math", { display: displayed ? "block" : "inline" }, tree]));
  return Object.assign(holder, { dir: "ltr", title: written });
}

/** Each line takes its own direction, since a reply may mix Arabic and English. */
function line(kind, ...children) {
  return Object.assign(el(kind, ...children), { dir: "auto" });
}

function typeset(index) {
  const parts = [data.texts[index]].flat();
  const formulas = parts.filter((part) => typeof part === "number").reverse();
  const marked = parts.map((part) => (typeof part === "number" ? FORMULA : part)).join("");
  const filled = (text) => text.split(FORMULA).map((words, place) => [place > 0 && formula(formulas.pop()), words]);
  return marked.trim().split("\n").map((text) => {
    const words = text.trim() === FORMULA ? FORMULA : text.replace(HEADING, "").replaceAll("\\$", "$");
    const runs = words.split(BOLD);
    const kind = !text.trim() ? "div.gap" : HEADING.test(text) ? "div.heading" : "div";
    return line(kind, runs.map((run, place) => (place % 2 ? el("b", filled(run)) : filled(run))));
  });
}

function verbatim(text) {
  return text.split("\n").map((each) => line("div", each || el("br")));
}

/** A text too long to read loses its middle until asked, since its answer is at the end. */
function clipped(text) {
  const rest = el("button", `Show the ${counted(text.length - LONGEST, "character")} left out`);
  const block = el("div.text.verbatim", verbatim(text.slice(0, LONGEST / 2)), rest, verbatim(text.slice(-LONGEST / 2)));
  rest.onclick = () => block.replaceChildren(text);
  return block;
}

function textBlock(index) {
  const text = source(index);
  if (!text.trim()) return el("div.text.none", "(no text)");
  if (text.length > 2.5 * LONGEST) return clipped(text);
  const exact = document.getElementById("raw").checked || /^\s*(```json\s*)?(\[\s*)?\{\s*"/.test(text);
  return exact ? el("div.text.verbatim", verbatim(text)) : el("div.text", typeset(index));
}

for (const statement of document.querySelectorAll(".statement")) {
  statement.replaceChildren(textBlock(data.problems[statement.dataset.problem].text));
}

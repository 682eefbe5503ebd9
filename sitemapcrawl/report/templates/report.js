"use strict";
// The filters live in the URL's fragment, so that links lead to rows, and Back and reload keep them.
const PAGE = 100, OPEN = "open,new";
const byId = (id) => document.getElementById(id);
const { base, origin, tables } = JSON.parse(byId("data").textContent);
const count = (number) => number.toLocaleString("en");
let shown;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Controls and marks that turn the writing round stay escaped.
function decoded(text) {
  if (!text.includes("%")) return text;
  return text.replace(/(?:%[89A-F][0-9A-F])+|%20/gi, (escapes) => {
    try {
      const letters = decodeURIComponent(escapes);
      return /[\p{C}\u2028\u2029]/u.test(letters) ? escapes : letters;
    } catch {
      return escapes;
    }
  });
}

async function rowsOf(table) {
  const bytes = Uint8Array.from(atob(byId(`data-${table.name}`).textContent), (letter) => letter.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  return text.trim().split("\n").flatMap((line) => JSON.parse(line));
}

const labelOf = (column, value) => column.choices?.[value] ?? (value === "open" ? "Open" : value);

function textsOf(table, rows) {
  const searched = table.columns.flatMap((column, at) => (column.kind === "filter" ? [] : [[column, at]]));
  return (table.texts ??= rows.map((row) => {
    const text = searched.map(([column, at]) => (column.choices ? `${row[at]} ${labelOf(column, row[at])}` : row[at])).join(" ");
    return decoded(text).toLowerCase();
  }));
}

function isInSection(url, section) {
  return !section || `${url.split("?")[0]}/`.startsWith(base + section);
}

function matching(table, rows, filters) {
  const tests = table.columns.flatMap((column, at) => {
    const wanted = filters.get(column.key);
    const values = new Set(column.choices ? wanted?.split(",") : [wanted]);
    return wanted ? [(row) => values.has(row[at])] : [];
  });
  const section = filters.get("section"), words = decoded(filters.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const texts = words.length && textsOf(table, rows);
  return rows.filter((row, at) =>
    tests.every((test) => test(row)) && isInSection(row[0], section) && words.every((word) => texts[at].includes(word)));
}

function cell(column, value) {
  let content = value === null || value === 0 ? "" : column.kind === "number" ? count(value) : decoded(labelOf(column, value));
  if (column.kind === "url" && /^https?:\/\/\S+$/i.test(value)) {
    content = make("a", { href: value }, decoded(value.startsWith(`${origin}/`) ? value.slice(origin.length) : value));
  }
  const td = make("td", { className: `${column.kind} of-${column.key}` }, content);
  td.dataset.label = column.label;
  return td;
}

function showMore() {
  const { table, rows } = shown, body = byId("table").tBodies[0];
  for (const row of rows.slice(body.rows.length, body.rows.length + PAGE)) {
    body.append(make("tr", {}, ...table.columns.flatMap((column, at) => (column.kind === "filter" ? [] : [cell(column, row[at])]))));
  }
  byId("more").hidden = body.rows.length === rows.length;
  byId("more").textContent = `Show more (${count(rows.length - body.rows.length)} left)`;
}

function currentFilters() {
  const filters = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
  const table = tables.find((each) => each.name === filters.get("view")) ?? tables[0];
  filters.set("view", table.name);
  if (table.name === "findings" && !filters.has("state")) filters.set("state", OPEN);
  return [table, filters];
}

function change(key, value, method = "pushState") {
  const [, filters] = currentFilters();
  if (value || key === "state") filters.set(key, value); else filters.delete(key);
  history[method](null, "", `#${filters}`);
  return update();
}

function drawControls(table, rows, filters) {
  for (const tab of byId("tabs").children) tab.setAttribute("aria-current", tab.dataset.view === table.name);
  if (byId("search").value !== (filters.get("q") ?? "")) byId("search").value = filters.get("q") ?? "";
  const menus = table.columns.filter((column) => column.choices);
  if (shown?.table !== table) {
    byId("menus").replaceChildren(...menus.map((column) => {
      const at = table.columns.indexOf(column), present = new Set(rows.map((row) => row[at]));
      const choices = Object.entries(column.choices).filter(([value]) => value === OPEN || present.has(value));
      const options = [["", `${column.label}: all`], ...choices].map(([value, label]) => make("option", { value }, label));
      return make("select", { id: `by-${column.key}`, ariaLabel: column.label, onchange: (event) => change(column.key, event.target.value) }, ...options);
    }));
  }
  const inMenus = new Set(["view", "q"]);
  for (const { key } of menus) {
    const menu = byId(`by-${key}`);
    menu.value = filters.get(key) ?? "";
    if (menu.selectedIndex < 0) menu.value = ""; else inMenus.add(key);
  }
  byId("chips").replaceChildren(...[...filters].filter(([key, value]) => value && !inMenus.has(key)).map(([key, value]) => {
    const column = table.columns.find((each) => each.key === key);
    const text = `${column?.label ?? "Section"}: ${decoded(column?.choices ? value.split(",").map((each) => labelOf(column, each)).join(" or ") : value)}`;
    return make("button", { ariaLabel: `Remove the filter ${text}`, onclick: () => change(key, "").then(() => byId("search").focus()) }, `${text} ×`);
  }));
}

async function update() {
  const hash = location.hash, [table, filters] = currentFilters();
  byId("rows").ariaBusy = true;
  const all = await (table.rows ??= rowsOf(table));
  if (hash !== location.hash) return;
  drawControls(table, all, filters);
  shown = { table, rows: matching(table, all, filters) };
  const headings = table.columns.filter((column) => column.kind !== "filter");
  byId("table").replaceChildren(
    make("thead", {}, make("tr", {}, ...headings.map((column) => make("th", { className: `${column.kind} of-${column.key}` }, column.label)))),
    make("tbody", {}));
  byId("matches").value = `${count(shown.rows.length)} ${shown.rows.length === 1 ? "match" : "matches"}`;
  showMore();
  byId("rows").ariaBusy = false;
}

function save() {
  // A spreadsheet would run a cell that begins like a formula.
  const quoted = (value) => (typeof value === "string" ? `"${value.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"` : value ?? "");
  const lines = [shown.table.columns.map((column) => column.key), ...shown.rows].map((row) => `${row.map(quoted).join(",")}\r\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  make("a", { href, download: `${shown.table.name}-filtered.csv` }).click();
}

function goToRows() {
  if (!location.hash.includes("=")) return;
  byId("rows").scrollIntoView();
  byId("rows").focus({ preventScroll: true });
}

byId("search").addEventListener("input", (event) => change("q", event.target.value, location.hash.includes("=") ? "replaceState" : "pushState"));
byId("more").addEventListener("click", showMore);
byId("save").addEventListener("click", save);
addEventListener("hashchange", () => update().then(goToRows));
addEventListener("click", (event) => event.target.closest("a")?.href === location.href && goToRows());
addEventListener("beforeprint", () => document.querySelectorAll(".tree > details, .tree > details > .below > details").forEach((each) => (each.open = true)));
update().then(goToRows);

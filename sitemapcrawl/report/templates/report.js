"use strict";
const byId = (id) => document.getElementById(id);
const groups = [...document.querySelectorAll(".group")].map((element) => ({
  element,
  rows: [...element.querySelectorAll("tbody tr")].map((row) => {
    const links = [...row.querySelectorAll("a")].map((link) => link.href);
    const words = [element.querySelector(".title").textContent, row.textContent, ...links];
    return { row, text: words.join(" ").toLowerCase() };
  }),
}));

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const kind = byId("kind").value, name = byId("group").value, onlyNew = byId("only-new")?.checked;
  const isFiltered = Boolean(words.length || kind || name || onlyNew);
  let matches = 0;
  for (const { element, rows } of groups) {
    const isChosen = (!kind || element.dataset.kind === kind) && (!name || element.dataset.name === name);
    const before = matches;
    for (const { row, text } of rows) {
      const fits = isChosen && (!onlyNew || "new" in row.dataset) && words.every((word) => text.includes(word));
      row.hidden = !fits;
      matches += fits;
    }
    element.hidden = matches === before;
    element.open = isFiltered;
  }
  byId("matches").value = isFiltered ? `${matches.toLocaleString("en")} ${matches === 1 ? "match" : "matches"}` : "";
}

function reveal(group) {
  if (group.hidden) {
    byId("filters").querySelectorAll("input, select").forEach((field) => Object.assign(field, { value: "", checked: false }));
    filter();
  }
  group.open = true;
}

if (groups.length) {
  byId("filters").hidden = false;
  byId("filters").addEventListener("input", filter);
  for (const link of document.querySelectorAll('a[href^="#group-"]')) {
    link.addEventListener("click", () => reveal(byId(link.hash.slice(1))));
  }
  addEventListener("beforeprint", () => groups.forEach(({ element }) => (element.open = true)));
}

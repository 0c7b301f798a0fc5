const { entries, shared } = JSON.parse(document.getElementById("cited").textContent);
const dialog = document.querySelector("dialog");

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function describe([key, value, n, superseded, ...indices]) {
  const [meaning, standing, producer, runs, inputs] = indices.map((index) => shared[index]);
  const facts = {
    Key: key,
    Value: value,
    Meaning: meaning,
    n,
    Standing: standing === "published" ? "published: printed in the paper, not measured here" : standing,
    Producer: producer,
    Runs: runs,
    Inputs: inputs,
    Superseded: superseded,
    More: standing === "published" ? "" : `memfloor explain ${key}`,
  };
  const list = document.createElement("dl");
  for (const [name, fact] of Object.entries(facts)) {
    if (fact) list.append(element("dt", name), element("dd", fact));
  }
  return list;
}

/** A cell on one line, as a spreadsheet should get it: a number as a number, and nothing as a formula. */
function cellText(cell) {
  const copy = cell.cloneNode(true);
  for (const paper of copy.querySelectorAll(".paper")) paper.remove();
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("; ");
  const text = copy.textContent.replace(/\s+/g, " ").trim();
  if (/^[+−]?[\d.]+%?$/.test(text)) return text.replace("+", "").replace("−", "-");
  return text.replace(/^\+(?=\d[^(|]*$)/, "").replace(/^[-=+@"＝＋－＠]/, "'$&");
}

function copyRows(rows, clipboard) {
  const cells = rows.map((row) => [...row.cells].map(cellText));
  const table = document.createElement("table");
  for (const texts of cells) table.insertRow().append(...texts.map((text) => element("td", text)));
  clipboard.setData("text/plain", cells.map((texts) => texts.join("\t")).join("\n"));
  clipboard.setData("text/html", table.outerHTML);
}

/** The section whose Copy button is being pressed. */
let copying;

// A browser would drop the buttons and the hidden labels, and break a row at each line break.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  const selected = (selector) => [...document.querySelectorAll(selector)].filter((node) => selection.containsNode(node, true));
  const isTable = copying || (selected("td, th").length > 1 && selected("h2, .finding, .verdicts").length === 0);
  if (!isTable) return;
  copyRows(copying ? [...copying.querySelectorAll("tr")] : selected("tr"), event.clipboardData);
  event.preventDefault();
});

function copyTable(button) {
  copying = button.closest("section");
  button.textContent = document.execCommand("copy") ? "Copied" : "Select the table to copy it";
  copying = undefined;
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// A link to a folded table opens it.
const unfold = () => document.getElementById(location.hash.slice(1))?.querySelector(":scope > .files + details")?.setAttribute("open", "");
addEventListener("hashchange", unfold);
unfold();

document.addEventListener("click", ({ target }) => {
  if (target.dataset?.copy !== undefined) copyTable(target);
  if (target === dialog) dialog.close();
  const cites = target.dataset?.cites;
  if (cites === undefined) return;
  dialog.lastElementChild.replaceChildren(...cites.split(",").map((index) => describe(entries[index])));
  dialog.showModal();
});

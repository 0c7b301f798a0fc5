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

document.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close();
  const cites = target.dataset?.cites;
  if (cites === undefined) return;
  dialog.lastElementChild.replaceChildren(...cites.split(",").map((index) => describe(entries[index])));
  dialog.showModal();
});

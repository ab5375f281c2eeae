// The search box, which keeps its state in the address, and the folds that open for a link or for printing.

const [ask, query, verdict, found, results] = ["ask", "query", "verdict", "found", "results"].map((id) => document.getElementById(id));
let typing = false;  // the keystrokes of one search share an entry in the history

function show() {
  const answer = query.value.trim() || verdict.value ? lookUp(query.value) : null;
  const rows = (answer ? [...answer.found, ...answer.near] : [])
    .map((claim) => document.getElementById(claim.id))
    .filter((row) => ["", row.dataset.verdict].includes(verdict.value))
    .map((row) => row.cloneNode(true));
  rows.forEach((row) => row.removeAttribute("id"));
  results.tBodies[0].replaceChildren(...rows);
  results.hidden = !rows.length;
  const count = `${rows.length} ${rows.length === 1 ? "claim" : "claims"}`;
  found.textContent = answer ? (answer.message ? answer.message + (rows.length ? " The nearest:" : "") : count) : "";
}

function search() {
  const address = new URL(location);
  address.search = new URLSearchParams([...new FormData(ask)].filter(([, value]) => value));
  address.hash = "search";
  history[typing ? "replaceState" : "pushState"](null, "", address);
  typing = true;
  show();
}

function restore() {
  const asked = new URLSearchParams(location.search);
  query.value = asked.get("q") ?? "";
  verdict.value = asked.get("verdict") ?? "";
  typing = false;
  show();
}

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches("tr")) {
    target.closest("details").open = target.querySelector(".origin").open = true;
    target.scrollIntoView();
  }
}

ask.addEventListener("input", search);
ask.addEventListener("change", () => (typing = false));
ask.addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", restore);
addEventListener("hashchange", reveal);
addEventListener("pageshow", () => (restore(), reveal()));
addEventListener("beforeprint", () => document.querySelectorAll("details.printed").forEach((fold) => (fold.open = true)));

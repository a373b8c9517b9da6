// The join page. It stands alone, since a device that has not joined gets no other file.

// What this tab remembers, so that a device that is turned away need not be given the code again.
const [CODE, ASKED] = ["deckseer-code", "deckseer-asked"];

const element = (id) => document.getElementById(id);

async function post(path, body) {
  element("problem").textContent = "";
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (response.ok) return answer;
    element("problem").textContent = answer.error.charAt(0).toUpperCase() + answer.error.slice(1);
  } catch {
    element("problem").textContent = "The table can’t be reached. Is this device on the same Wi-Fi?";
  }
  return null;
}

async function join({ page = "/", ...choice }) {
  const code = element("code").value.trim();
  const answer = await post("/api/join", { code, ...choice });
  if (!answer) return;
  if (answer.waiting) for (const name of [CODE, ASKED]) sessionStorage.setItem(name, code);
  location.replace(page);
}

/** Answers what was remembered, once. */
function recall(name) {
  const value = sessionStorage.getItem(name);
  sessionStorage.removeItem(name);
  return value;
}

function option(label, choice, className = "") {
  return Object.assign(document.createElement("button"), {
    textContent: label,
    className,
    onclick: () => join(choice),
  });
}

async function check() {
  const answer = await post("/api/join/check", { code: element("code").value.trim() });
  if (!answer) return;
  const offer = (role, label, { className, page } = {}) =>
    answer.roles.includes(role) ? [option(label, { role, page }, className)] : [];
  document.querySelector("h1").textContent = answer.table;
  element("gm").replaceChildren(...offer("gm", "I am the GM", { className: "primary" }));
  element("players").replaceChildren(
    ...answer.players.map(({ id, name, taken }) => option(name, { role: "player", player: id }, taken ? "taken" : "")),
  );
  element("screens").replaceChildren(
    ...offer("table", "The table screen"),
    ...offer("overlay", "A TV", { page: "/#tv" }),
    ...offer("overlay", "A stream overlay"),
  );
  element("code-form").hidden = true;
  element("roles").hidden = false;
}

function onSubmit(id, handler) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handler();
  });
}

onSubmit("code-form", check);
onSubmit("name-form", () => join({ role: "player", new_player: element("name").value }));
element("code").value = new URLSearchParams(location.search).get("code") ?? recall(CODE) ?? "";
element("refused").hidden = !recall(ASKED);
if (element("code").value) check();

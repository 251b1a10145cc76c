// What the pages do without asking the server.
import { session } from "./session.js";

const actions = {
  theme() {
    const next = document.documentElement.getAttribute("theme") === "dark" ? "light" : "dark";
    localStorage.setItem("sal-theme", next);
    document.documentElement.setAttribute("theme", next);
  },
  async "log-out"() {
    await session("DELETE");
    location.assign("/login.html");
  },
};
document.addEventListener("click", (event) => actions[event.target.dataset?.action]?.());

const steps = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };
document.addEventListener("keydown", (event) => {
  const rows = [...document.querySelectorAll("a.incident")];
  const typing = event.target.closest("input, textarea, vaadin-select, vaadin-select-overlay");
  if (rows.length && steps[event.key] && !typing && !event.ctrlKey && !event.metaKey && !event.altKey) {
    const at = rows.indexOf(document.activeElement);
    rows[at < 0 ? 0 : Math.max(0, Math.min(rows.length - 1, at + steps[event.key]))].focus();
    event.preventDefault();
  }
});

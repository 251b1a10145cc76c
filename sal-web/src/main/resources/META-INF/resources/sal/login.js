import { session } from "./session.js";

const form = document.querySelector("form");
const problem = document.querySelector(".problem");
const { name, password, chosen, repeated } = form.elements;

async function submit() {
  const user = await session("POST", { name: name.value, password: password.value });
  if (user.oneTimePassword) {
    if (form.elements.own.hidden) {
      form.elements.own.hidden = form.elements.own.disabled = false;
      chosen.focus();
      return;
    }
    if (chosen.value !== repeated.value) {
      throw new Error("the two new passwords differ.");
    }
    await session("PUT", { current: password.value, password: chosen.value }, "/password");
  }
  // Only a page of this server, whatever the address says.
  const next = new URL(new URLSearchParams(location.search).get("next") ?? "/", location.origin);
  location.replace(next.origin === location.origin ? next.href : "/");
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  problem.textContent = "";
  submit().catch(({ message }) => {
    problem.textContent = message.charAt(0).toUpperCase() + message.slice(1);
  });
});

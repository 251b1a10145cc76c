// Her choice, else the system's.
document.documentElement.lang = "en";
document.documentElement.setAttribute(
  "theme",
  localStorage.getItem("sal-theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"),
);

// The language, light or dark, and whether the notebook is closed. This runs before the first paint, so that
// a reload shows neither the wrong colours nor a hidden hand.
"use strict";
{
  const root = document.documentElement;
  const night = matchMedia("(prefers-color-scheme: dark)");
  const cookie = (name) => document.cookie.match(`(?:^|; )sleuth-${name}=([^;]*)`)?.[1] ?? "";
  const remember = (name, value) => {
    document.cookie = `sleuth-${name}=${value}; path=/; max-age=31536000; samesite=strict`;
  };

  const paint = () => {
    const theme = cookie("theme");
    root.classList.toggle("dark", theme ? theme === "dark" : night.matches);
    for (const button of document.querySelectorAll("[data-theme]")) {
      button.setAttribute("aria-pressed", button.dataset.theme === theme);
    }
  };

  paint();
  root.classList.toggle("veiled", cookie("veil") === "on");
  night.addEventListener("change", paint);
  document.addEventListener("DOMContentLoaded", paint);
  document.addEventListener("redrawn", paint);
  document.addEventListener("click", ({ target }) => {
    const { language, theme, veil } = target.closest("button")?.dataset ?? {};
    if (language) {
      remember("language", language);
      location.reload();
    } else if (theme !== undefined) {
      remember("theme", theme);
      paint();
    } else if (veil) {
      remember("veil", veil);
      root.classList.toggle("veiled", veil === "on");
      document.querySelector(`[data-veil]:not([data-veil=${veil}])`)?.focus();
    }
  });
}

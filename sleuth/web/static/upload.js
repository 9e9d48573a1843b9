// Opens a game's file from this device.
import { troubleIn } from "./redraw.js";

const chooser = document.getElementById("upload");
const trouble = document.getElementById("upload-trouble");

chooser.addEventListener("change", async () => {
  const [file] = chooser.files;
  if (!file) return;
  try {
    const answer = await fetch(`/open?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file });
    if (answer.ok) location.assign(answer.headers.get("Location"));
    else trouble.textContent = troubleIn(await answer.text());
  } catch {
    trouble.textContent = trouble.dataset.offline;
  }
  chooser.value = "";
});

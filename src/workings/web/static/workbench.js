// Conveniences only: every page works without this file.
document.documentElement.classList.add("with-scripts");

for (const input of document.querySelectorAll("input[data-submits]")) {
  input.addEventListener("change", () => input.files.length && input.form.requestSubmit());
  for (const name of ["dragenter", "dragleave", "drop"]) {
    input.addEventListener(name, () => input.parentNode.classList.toggle("over", name === "dragenter"));
  }
}

// A second press would be refused as already decided.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
});
window.addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

document.addEventListener("keydown", (event) => {
  const answer = event.target.closest("details[name]");
  if (event.key === "Escape" && answer) {
    answer.open = false;
    answer.querySelector("summary").focus();
  }
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select")) return;
  // On a French keyboard the digits need Shift, so their keys count without it.
  const key = /^Digit\d$/.test(event.code) ? event.code.slice(-1) : event.key.toLowerCase();
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
  control.closest("details")?.querySelector("input:not([type=hidden])").focus();
});

for (const table of document.querySelectorAll("table[data-grows]")) {
  table.addEventListener("input", (event) => {
    const rows = table.tBodies[0].rows;
    const last = rows[rows.length - 1];
    if (!last.contains(event.target)) return;
    const next = last.cloneNode(true);
    for (const control of next.querySelectorAll("[name]")) {
      control.name = control.name.replace(/\.\d+\./, `.${rows.length}.`);
      control.value = "";
    }
    last.after(next);
  });
}

const watched = document.querySelector("[data-watches]");
async function watch() {
  try {
    const response = await fetch(location.href);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const card = fresh.querySelector("[data-watches]");
    if (!card && response.status < 500) return location.reload();
    const percent = card.querySelector("progress").getAttribute("value");
    const bar = watched.querySelector("progress");
    percent ? bar.setAttribute("value", percent) : bar.removeAttribute("value");
    watched.querySelector("[data-doing]").textContent = card.querySelector("[data-doing]").textContent;
  } catch {
    // The server may be restarting.
  }
  setTimeout(watch, 700);
}
if (watched) setTimeout(watch, 700);

const speaker = document.querySelector("[data-speaks]");
const player = new Audio();
player.addEventListener("ended", () => (speaker.ariaPressed = "false"));
speaker?.addEventListener("click", async () => {
  const wasSpeaking = speaker.ariaPressed === "true";
  speaker.ariaPressed = String(!wasSpeaking);
  player.pause();
  window.speechSynthesis?.cancel();
  if (wasSpeaking) return;
  const told = JSON.parse(speaker.dataset.speaks);
  const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(told) };
  const response = await fetch("/api/speech", sent).catch(() => null);
  if (response?.ok) {
    player.src = URL.createObjectURL(await response.blob());
    return player.play();
  }
  // The server has no voice. Of the browser's, one on this machine keeps the text here.
  const utterance = new SpeechSynthesisUtterance(told.spelt);
  utterance.lang = told.language;
  utterance.voice = speechSynthesis.getVoices().find((it) => it.localService && it.lang.startsWith(told.language)) ?? null;
  utterance.onend = utterance.onerror = () => (speaker.ariaPressed = "false");
  speechSynthesis.speak(utterance);
});

const live = document.querySelector("[data-live]");
let asking, latest;
live?.closest("form").addEventListener("input", (event) => {
  clearTimeout(asking);
  asking = setTimeout(async () => {
    const mine = (latest = fetch(live.dataset.live, { method: "POST", body: new FormData(event.target.form) }));
    const response = await mine.catch(() => null);
    const html = response?.ok && !response.redirected && (await response.text());
    if (html && mine === latest) live.innerHTML = html; // the server's own, with all text escaped
  }, 250);
});

for (const button of document.querySelectorAll("[data-sets-time]")) {
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.setsTime).value = new Date().toTimeString().slice(0, 5);
  });
}

// Times in the viewer's own zone, and clocks that count down.

const WARN_AT = 5; // seconds
const DAY = { day: "numeric", month: "short" };
const FORMATS = { day: DAY, time: { ...DAY, weekday: "short", hour: "numeric", minute: "2-digit" } };
const deadlines = new WeakMap();

function prepare() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(time.dateTime);
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    time.textContent = moment.toLocaleString(undefined, { ...FORMATS[time.dataset.local], year });
  }
  // A form that takes a time posts the zone that it was typed in.
  for (const field of document.querySelectorAll("input[data-zone]")) {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
  tick();
}

function tick() {
  for (const clock of document.querySelectorAll(".countdown")) {
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + Number(clock.dataset.left));
    // A deadline allows for cards that are still moving. Until they land, the clock stays full.
    const full = Number(clock.dataset.from ?? Infinity);
    show(clock, Math.min(full, Math.max(0, deadlines.get(clock) - Date.now())));
  }
}

function show(clock, left) {
  const seconds = Math.ceil(left / 1000);
  const { from } = clock.dataset;
  const text = from ? `${seconds}` : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  if (from) clock.style.setProperty("--left", Math.min(1, left / from));
  if (text === clock.textContent) return;
  clock.textContent = text;
  clock.classList.toggle("urgent", seconds <= WARN_AT);
  // [data-mine] marks a clock that is waiting for the viewer.
  if (seconds === WARN_AT && clock.closest("[data-mine]")) {
    document.getElementById("announcer").textContent = `${WARN_AT} seconds left.`;
    document.dispatchEvent(new Event("clock:low"));
  }
}

document.addEventListener("htmx:afterSwap", prepare);
setInterval(tick, 200);
prepare();

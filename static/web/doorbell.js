// Fires "ring" at the element that has data-doorbell, whenever it should fetch itself again.
//
//   data-doorbell    the stream's address. While there is no stream, the page polls.
//   data-poll        how many milliseconds apart, if not POLL. With 0 it never does.
//   data-revision    what it shows. A ring that names this revision or an earlier one is old news.
//   data-due         ring from this many milliseconds after the element arrived, until it is redrawn
//   data-background  go on polling in a hidden tab
//
// It also rings when the device wakes, and after a failed request until one succeeds.

const POLL = 2000; // ms
const REOPEN = 5000;
const PAGE_LOAD = 5000;
const SILENCE = 50000; // The server speaks every 20 s.
const ASLEEP = 10000; // No timer of a page that is in view runs so late.
const OVERDUE = 300; // between asking twice for what was due at once

const listener = () => document.querySelector("[data-doorbell]");

let stream = null;
let address = "";
let streaming = false;
let streamTimer, dueTimer;
let timed; // the element that dueTimer was set for
let overdue = false;
let requests = 0; // under way
let owed = 0; // the revision of a ring that is waiting for those requests
let failed = false;
let leaving = false;

// A ring waits for the requests under way, whose answers may be older than it.
function ring(revision = Infinity) {
  owed = Math.max(owed, revision);
  if (requests) return;
  const isNews = owed > Number(listener()?.dataset.revision ?? 0);
  owed = 0;
  if (isNews) listener()?.dispatchEvent(new Event("ring"));
}

function closeStream() {
  clearTimeout(streamTimer);
  stream?.close();
  stream = null;
  streaming = false;
}

function openStream() {
  closeStream();
  if (!address) return;
  stream = new EventSource(address);
  streamTimer = setTimeout(openStream, SILENCE);
  stream.onmessage = ({ data }) => {
    streaming = true;
    clearTimeout(streamTimer);
    streamTimer = setTimeout(openStream, SILENCE);
    const [word, revision] = data.split(" ");
    if (word === "ring") ring(revision);
  };
  stream.onerror = () => {
    closeStream();
    // At different moments, so that a restart does not bring every page back at once.
    streamTimer = setTimeout(openStream, REOPEN * (0.5 + Math.random()));
  };
}

// A browser allows six connections to a site, and a page that finds them all taken hangs. So a hidden
// window gives its stream back, and of the others only the latest few hold one.
const MOST_STREAMS = 4;
const windows = new BroadcastChannel("doorbell");
const id = Math.random();
const newer = new Set(); // the windows that have asked for a stream since this one did
let asking = false;

function ask(wants) {
  asking = wants;
  newer.clear();
  windows.postMessage({ id, wants });
}

windows.onmessage = ({ data }) => {
  newer[data.wants ? "add" : "delete"](data.id);
  follow();
};

function follow() {
  const element = listener();
  const wanted = (!document.hidden && element?.dataset.doorbell) || "";
  if (asking !== Boolean(wanted)) ask(!asking);
  const allowed = newer.size < MOST_STREAMS ? wanted : "";
  if (allowed !== address) {
    address = allowed;
    openStream();
  }
  if (element === timed) return;
  const due = element?.dataset.due && Math.max(element.dataset.due, overdue ? OVERDUE : 0);
  [timed, overdue] = [element, false];
  clearTimeout(dueTimer);
  if (typeof due !== "number") return;
  dueTimer = setTimeout(() => {
    overdue = true;
    ring();
  }, due);
}

// Sleep stops the timers, and leaves a dead stream that looks open.
function wake() {
  openStream();
  ring();
}

let tickedAt = Date.now();
let polledAt = Date.now();

setInterval(() => {
  const [now, element] = [Date.now(), listener()];
  const slept = now - tickedAt > ASLEEP && !document.hidden;
  tickedAt = now;
  if (slept) return wake();
  if (document.hidden && !element?.hasAttribute("data-background")) return;
  const every = Number(element?.dataset.poll ?? POLL);
  if (failed || overdue || (!streaming && every && now - polledAt > every - POLL)) {
    polledAt = now;
    ring();
  }
}, POLL);

document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  requests++;
  xhr.addEventListener("loadend", () => {
    requests--;
    leaving ||= ["HX-Redirect", "HX-Refresh"].some((header) => xhr.getResponseHeader(header));
    failed = xhr.status === 0 || xhr.status >= 500;
    follow();
    if (owed) ring(owed);
  });
});

// While another page is loading, rings and their answers are dropped. An answer that says
// "redirect" or "reload" would cancel that load.
for (const type of ["htmx:beforeRequest", "htmx:beforeOnLoad"]) {
  document.addEventListener(type, (event) => {
    if (leaving && event.target === listener()) event.preventDefault();
  });
}
addEventListener("pageshow", () => {
  leaving = false;
  follow();
});

// A plain form loads another page too. If this one is still here after PAGE_LOAD, it listens again.
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  leaving = true;
  setTimeout(() => {
    leaving = false;
    ring();
  }, PAGE_LOAD);
});

document.addEventListener("visibilitychange", () => {
  follow();
  tickedAt = Date.now();
  if (!document.hidden) ring();
});
addEventListener("online", wake);
addEventListener("focus", () => {
  if (asking) ask(true);
  follow();
});
addEventListener("pagehide", () => ask(false));

follow();

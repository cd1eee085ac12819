// Fires "ring" at the element that has data-doorbell, whenever it should fetch itself again.
//
//   data-doorbell    the stream's address. While there is no stream, the page polls.
//   data-revision    what it shows. A ring that names this revision or an earlier one is old news.
//   data-due         ring once, this many milliseconds after the element arrived
//   data-background  go on polling in a hidden tab

const POLL = 2000; // ms
const REOPEN = 5000;
const PAGE_LOAD = 5000;
const SILENCE = 50000; // The server speaks every 20 s.

const listener = () => document.querySelector("[data-doorbell]");

let stream = null;
let address = "";
let streaming = false;
let streamTimer, dueTimer;
let timed; // the element that dueTimer was set for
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

function follow() {
  const element = listener();
  // A browser allows six connections to a site, so a hidden tab gives its own back.
  const wanted = (!document.hidden && element?.dataset.doorbell) || "";
  if (wanted !== address) {
    address = wanted;
    openStream();
  }
  if (element === timed) return;
  timed = element;
  clearTimeout(dueTimer);
  if (element?.dataset.due) dueTimer = setTimeout(ring, Number(element.dataset.due));
}

setInterval(() => {
  const watched = !document.hidden || listener()?.hasAttribute("data-background");
  if (watched && (failed || !streaming)) ring();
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
addEventListener("pageshow", () => (leaving = false));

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
  if (!document.hidden && !address) ring();
});

follow();

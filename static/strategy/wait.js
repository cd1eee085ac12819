// Sends the form again once the solver has finished.

const form = document.getElementById("resend");

document.addEventListener("worked-out", () => {
  // Back then leads to the page with the form, and not to the browser's offer to resend it.
  form.setAttribute("action", location.href);
  if (document.referrer.startsWith(`${location.origin}/`)) {
    history.replaceState(null, "", document.referrer);
  }
  form.requestSubmit();
});

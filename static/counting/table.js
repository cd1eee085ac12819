// The cards move at the pace that was chosen for this practice, and a count check takes the keys.

const { beat } = document.getElementById("pace").dataset;
if (beat) document.getElementById("speed").value = beat;

function offerCount() {
  const field = document.getElementById("running");
  // On a phone the keyboard would cover the cards. The count is stepped from 0 there.
  if (field && matchMedia("(pointer: coarse)").matches) field.placeholder = 0;
  else field?.focus({ preventScroll: true });
}

document.addEventListener("table:still", offerCount);
offerCount();

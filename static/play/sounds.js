// Card and chip sounds, made from filtered noise. Silent until they are turned on.

let audio;

function burst({ pitch, sharpness, length, volume, delay = 0 }) {
  if (!document.getElementById("sounds")?.checked) return;
  audio ??= new AudioContext();
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ sampleRate, length: Math.ceil(sampleRate * length) });
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) {
    samples[i] = (Math.random() * 2 - 1) * volume * (1 - i / samples.length) ** 3;
  }
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch, Q: sharpness });
  noise.connect(filter).connect(audio.destination);
  noise.start(audio.currentTime + delay);
}

const card = () => burst({ pitch: 1900, sharpness: 0.7, length: 0.11, volume: 0.22 });

function chips(count) {
  for (let i = 0; i < count; i++) {
    burst({ pitch: 3300 + 450 * (i % 3), sharpness: 9, length: 0.04, volume: 0.9, delay: i * 0.06 });
  }
}

document.addEventListener("table:card", card);
document.addEventListener("table:chip", () => chips(2));
document.addEventListener("table:still", () => {
  if (document.querySelector("[data-turned]") && document.querySelector(".callout.up")) chips(5);
});
document.getElementById("sounds")?.addEventListener("change", () => chips(2));

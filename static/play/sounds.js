// Cards and chips are filtered noise, and chimes are notes. Silent until they are turned on.

let audio;

const isOn = () => document.getElementById("sounds")?.checked;

function burst({ pitch, sharpness, length, volume, delay = 0 }) {
  if (!isOn()) return;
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

function chime(...frequencies) {
  if (!isOn()) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of frequencies.entries()) {
    const start = audio.currentTime + index * 0.08;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.6);
  }
}

document.addEventListener("table:card", card);
document.addEventListener("table:chip", () => chips(2));
document.addEventListener("table:turn", () => chime(587, 880));
document.addEventListener("table:prize", () => chime(784, 988, 1175));
document.addEventListener("clock:low", () => chime(440));
document.addEventListener("table:paid", () => {
  if (document.querySelector(".callout.natural")) chime(523, 659, 784, 1047);
  if (document.querySelector(".callout.up")) chips(5);
});
document.getElementById("sounds")?.addEventListener("change", () => chips(2));

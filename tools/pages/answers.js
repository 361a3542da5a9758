// Marks the page's questions, keeps the answers, and writes the line for a mentor. Every range,
// reply and outcome is looked up in data from marking.py.
const byId = (id) => document.getElementById(id);
const marking = JSON.parse(byId("marking").textContent);

// What the browser would not store, so that it lasts at least as long as the page.
const unsaved = new Map();
const storageKey = (key) => `whoiswho-nb/${key}`;

// An answer is read anew at each use, since another tab may have changed it.
function load(key) {
  try {
    const { text, marked, events } = unsaved.get(key) ?? JSON.parse(localStorage[storageKey(key)]);
    if (typeof text === "string" && events.join() in marking.line.outcomeOf) return { text, marked, events };
  } catch {} // never answered, damaged or out of reach: all count as blank
  return { text: "", marked: false, events: [] };
}

function store(key, value) {
  try {
    localStorage.setItem(storageKey(key), JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    byId("not-kept").hidden = false;
    byId("kept").hidden = true;
  }
}

function replyTo(text, replies) {
  if (replies.options) return replies.options[text] ?? replies.blank;
  if (!text.trim()) return replies.blank;
  const typed = readNumber(text, replies.isShare, marking.reading);
  if (!typed) return { ...replies.unreadable, text: replies.unreadable.text.replace("{typed}", () => text) };
  const ranges = replies.rangesByPlaces[Math.min(typed.places, marking.reading.mostPlaces)];
  return ranges.find(([low, high]) => low <= typed.value && typed.value <= high)?.[2] ?? replies.otherwise;
}

function mentorLine({ opening, parts, outcomeOf, outcomes: [first, ...rest] }) {
  const [started, others] = [[], []];
  for (const { label, keys, seed } of parts) {
    const histories = keys.map((key) => load(key).events.join());
    const count = (outcome) => histories.filter((events) => outcomeOf[events] === outcome).length;
    const counts = rest.filter(count).map((outcome) => `, ${count(outcome)} ${outcome}`);
    if (!histories.some(Boolean)) others.push(label.replace(":", ""));
    else started.push(`${label} ${count(first)} of ${keys.length} ${first}${counts.join("")}${seed}`);
  }
  const sentences = [opening];
  if (started.length) sentences.push(`${started.join("; ")}.`);
  if (others.length) sentences.push(`Not started: ${others.join(", ")}.`);
  return sentences.join(" ");
}

// Brings a question's form to life, and gives the function that shows its stored answer.
function connect(form) {
  const { key } = form.dataset;
  const replies = JSON.parse(form.querySelector("script").textContent);
  const box = form.elements.answer;
  const keep = (entry, newEvents = []) => {
    const old = load(key);
    store(key, { ...old, ...entry, events: [...new Set([...old.events, ...newEvents])] });
    showAll();
  };
  form.oninput = () => keep({ text: box.value, marked: false });
  form.onsubmit = (event) => {
    event.preventDefault();
    keep({ text: box.value, marked: true }, replyTo(box.value, replies).events);
  };
  for (const button of form.querySelectorAll("button[value]")) {
    button.onclick = () => {
      const help = form.querySelector(`.help.${button.value}`);
      help.hidden = !help.hidden;
      button.setAttribute("aria-expanded", !help.hidden);
      keep({}, [button.value]);
    };
  }
  const remark = form.querySelector(".reply");
  return () => {
    const { text, marked } = load(key);
    const reply = marked ? replyTo(text, replies) : { text: "", correct: null };
    // Writing what is there already would move the caret, or have a screen reader say it again.
    if (box.value !== text) box.value = text;
    if (remark.textContent !== reply.text) remark.textContent = reply.text;
    remark.hidden = !marked;
    remark.dataset.correct = reply.correct;
    form.querySelector(".reread").hidden = reply.correct !== false;
  };
}

const shows = [...document.querySelectorAll("form.question")].map(connect);

function showAll() {
  for (const show of shows) show();
  byId("line").textContent = mentorLine(marking.line);
  byId("copied").hidden = byId("not-copied").hidden = true;
}

byId("copy").onclick = async () => {
  getSelection().selectAllChildren(byId("line"));
  try {
    await navigator.clipboard.writeText(byId("line").textContent);
    byId("copied").hidden = false;
  } catch {
    byId(document.execCommand("copy") ? "copied" : "not-copied").hidden = false;
  }
};

for (const element of document.querySelectorAll(".without-script")) element.remove();
for (const element of document.querySelectorAll(".with-script")) element.hidden = false;
store("can-be-kept", true); // so that the warning comes before the first answer
addEventListener("storage", showAll);
addEventListener("pageshow", showAll);
showAll();

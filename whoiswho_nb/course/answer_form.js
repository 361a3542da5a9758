// The answers travel as one value, each with whether it is to be marked. The kernel's replies name
// the answers that they are for, and show only while those stand. So no mark is ever stale.
function make(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function button(parent, textContent, onclick, style = "") {
  const className = `jupyter-button widget-button ${style}`;
  return make("button", parent, { textContent, onclick, className, type: "button" });
}

export default {
  render({ model, el }) {
    const questions = model.get("questions");
    const change = (edit) => {
      model.set("entries", model.get("entries").map(edit));
      model.save_changes();
    };
    const rows = questions.map(({ text, options, helps }, index) => {
      const set = (value, marked) => change((entry, i) => (i === index ? [value, marked] : entry));
      const mark = () => set(model.get("entries")[index][0], true);
      const row = make("form", el, { className: "wnb-question" });
      row.onsubmit = (event) => event.preventDefault();
      const group = make("fieldset", row);
      make("legend", group, { innerHTML: text });
      const inputs = options.map(([value, innerHTML]) => {
        const label = make("label", group);
        const radio = make("input", label, { type: "radio", name: "option", value });
        make("span", label, { innerHTML });
        return radio;
      });
      const controls = make("div", group, { className: "wnb-controls" });
      if (!options.length) {
        const box = { type: "text", ariaLabel: "Answer", placeholder: "Your answer", maxLength: 200 };
        inputs.push(make("input", controls, { ...box, autocomplete: "off" }));
      }
      for (const input of inputs) {
        input.oninput = () => set(input.value, false);
        input.onkeydown = (event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          mark();
          row.nextElementSibling?.querySelector("input")?.focus();
        };
      }
      button(controls, "Check", mark, questions.length > 1 ? "" : "mod-primary");
      const reply = make("div", row, { role: "status" });
      const help = make("div", row, { role: "status" });
      for (const [label, event, html] of helps) {
        button(controls, label, () => {
          model.send({ number: index + 1, event });
          help.shown = help.shown === html ? "" : html;
          help.innerHTML = help.shown;
        });
      }
      return { inputs, reply };
    });
    if (questions.length > 1) {
      button(el, "Mark my answers", () => change(([value]) => [value, true]), "mod-primary");
    }
    const summary = make("div", el, { role: "status" });

    const show = () => {
      const entries = model.get("entries");
      const { to = [], remarks = [], below = "" } = model.get("replies");
      const stands = entries.map(([value, marked], i) => value === to[i]?.[0] && marked === to[i][1]);
      rows.forEach(({ inputs, reply }, i) => {
        const [value, marked] = entries[i];
        for (const input of inputs) {
          if (input.type === "radio") input.checked = input.value === value;
          else if (input.value !== value) input.value = value;
        }
        const html = stands[i] ? remarks[i] : marked ? "Waiting for the kernel…" : "";
        if (reply.shown !== html) reply.innerHTML = reply.shown = html;
      });
      summary.innerHTML = stands.every(Boolean) ? below : "";
    };
    model.on("change:entries", show);
    model.on("change:replies", show);
    show();
  },
};

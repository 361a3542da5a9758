// The browser's half of the workbench. `drawn` lists each control with the value that the outcome
// was drawn from. While any control on screen differs, the outcome is hidden, however busy or far
// behind the kernel is.
function watchControls(root, model) {
  let controls = [];
  const compare = () => root.classList.toggle(
    "wnb-stale", controls.some(([control, trait, value]) => control.get(trait) !== value));
  const release = () => controls.forEach(([control]) => control.off("change", compare));
  const follow = async () => {
    const drawn = model.get("drawn");
    const found = await Promise.all(drawn.map(([id]) => model.widget_manager.get_model(id)));
    if (drawn !== model.get("drawn")) return;
    release();
    controls = drawn.map(([, trait, value], index) => [found[index], trait, value]);
    controls.forEach(([control]) => control.on("change", compare));
    compare();
  };
  model.on("change:drawn", follow);
  follow();
  // Typed text reaches the kernel in its own time, so the request to score carries it.
  const score = () => model.send({
    typed: Object.fromEntries(controls
      .filter(([control, trait]) => typeof control.get(trait) === "string")
      .map(([control, trait]) => [control.model_id, control.get(trait)])),
  });
  return [score, release];
}

function reveal(root, selector) {
  // Tables and pictures take their room a little later, and may be needed to scroll that far.
  for (const delay of [50, 400]) {
    setTimeout(() => {
      const target = root.querySelector(selector);
      const { top, bottom } = target.getBoundingClientRect();
      const view = (root.closest(".jp-WindowedPanel-outer") ?? document.documentElement).getBoundingClientRect();
      const inView = top >= view.top && Math.min(bottom, top + 260) <= Math.min(view.bottom, innerHeight);
      if (!inView) target.scrollIntoView({ block: bottom - top > 260 ? "start" : "nearest" });
    }, delay);
  }
}

// ipywidgets opens a fold only for the mouse.
function openFolds(root) {
  for (const header of root.querySelectorAll(".jupyter-widget-Collapse-header:not([role])")) {
    const tell = () => header.setAttribute("aria-expanded", header.parentElement.matches(".jupyter-widget-Collapse-open"));
    header.tabIndex = 0;
    header.setAttribute("role", "button");
    header.addEventListener("click", tell);
    header.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      header.click();
    });
    tell();
  }
}

function openRows(root, model) {
  const rows = ".wnb-choosable tbody tr";
  const focusable = () => {
    root.querySelectorAll(`${rows}:not([tabindex])`).forEach((row) => { row.tabIndex = 0; });
    openFolds(root);
  };
  new MutationObserver(focusable).observe(root, { childList: true, subtree: true });
  focusable();
  root.addEventListener("click", ({ target }) => {
    const row = target.closest(rows);
    if (!row) return;
    const table = row.closest(".wnb-choosable");
    table.querySelector(".selected")?.classList.remove("selected");
    row.classList.add("selected");
    model.send({ table: [...table.classList], key: row.cells[0].textContent });
  });
  root.addEventListener("keydown", (event) => {
    const row = event.target;
    if (!row.matches(rows)) return;
    const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling };
    if (event.key in next) next[event.key]?.focus();
    else if (event.key === "Enter" || event.key === " ") row.click();
    else return;
    event.preventDefault();
  });
}

export default {
  render({ model, el }) {
    let release;
    // The element joins the workbench some time after it is rendered.
    const attached = new ResizeObserver(() => {
      const root = el.closest(".wnb-workbench");
      if (!root) return;
      attached.disconnect();
      let score;
      [score, release] = watchControls(root, model);
      openRows(root, model);
      model.on("msg:custom", (message) => reveal(root, message.reveal));
      root.addEventListener("keydown", (event) => {
        const { target, key, shiftKey, ctrlKey, metaKey, isComposing } = event;
        const field = target.closest(".wnb-typed");
        if (key !== "Enter" || isComposing || !field) return;
        if (target.tagName === "TEXTAREA" && !(shiftKey || ctrlKey || metaKey)) return;
        event.preventDefault();
        score();
      }, true);
      root.addEventListener("click", (event) => {
        // By the second click of a double-click, the next model's row may be under the pointer.
        if (event.detail > 1 && event.target.closest(".wnb-clear")) event.stopPropagation();
      }, true);
      root.addEventListener("click", ({ target }) => {
        if (target.closest(".wnb-score")) score();
        if (target.closest(".wnb-copy")) {
          const code = root.querySelector(".wnb-python pre");
          getSelection().selectAllChildren(code);
          navigator.clipboard?.writeText(code.textContent).then(() => { target.textContent = "Copied"; });
        }
      });
    });
    attached.observe(el);
    return () => { attached.disconnect(); release?.(); };
  },
};

// A button that sends one file. The kernel hears of a file only when all of it has arrived, and
// never of one over the server's limit. So the browser shows the wait, and holds such a file back.
export default {
  render({ model, el }) {
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-widgets jupyter-button", textContent: "Upload",
    });
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    const status = document.createElement("span");
    status.setAttribute("role", "status");
    const wait = (text) => Object.assign(status, { textContent: text, className: text && "wnb-sending" });
    button.onclick = () => input.click();
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      wait(`Sending ${file.name}…`);
      const fits = file.size <= model.get("limit");
      const content = fits && await file.arrayBuffer().catch(() => null);
      input.value = "";  // or choosing the same file again would do nothing
      model.send({ name: file.name, fits }, undefined, content ? [content] : []);
    };
    const arrived = () => wait("");
    model.on("msg:custom", arrived);
    el.append(button, input, status);
    return () => model.off("msg:custom", arrived);
  },
};

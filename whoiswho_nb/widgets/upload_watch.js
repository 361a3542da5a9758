// The kernel hears of an upload only when all of it has arrived, and never hears of one that is
// over the server's limit. So the browser shows the wait, and holds back a file that is too large.
export default {
  async render({ model, el }) {
    const upload = await model.widget_manager.get_model(model.get("upload_id"));
    const watch = () => {
      const [file] = upload.get("value");
      if (file && file.size > model.get("limit")) {
        upload.set("value", []);
        model.send({ name: file.name });
        return;
      }
      el.textContent = file ? `Sending ${file.name}…` : "";
      el.classList.toggle("wnb-sending", Boolean(file));
    };
    el.setAttribute("role", "status");
    upload.on("change:value", watch);
    return () => upload.off("change:value", watch);
  },
};

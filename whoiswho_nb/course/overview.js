// Shows the HTML in `value`, and asks for it anew each time it comes into view: the learner may
// have answered in another notebook, which has a kernel of its own.
export default {
  render({ model, el }) {
    const draw = () => { el.innerHTML = model.get("value"); };
    model.on("change:value", draw);
    draw();
    el.style.color = "var(--jp-content-font-color1)";
    const sight = new IntersectionObserver((changes) => {
      if (changes.at(-1).isIntersecting && !el.inert) model.send({});
    });
    sight.observe(el);
    return () => sight.disconnect();
  },
};

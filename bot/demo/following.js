
// Keeps the newest message in view until the visitor scrolls up. SimCord judges that by the scroll position alone,
// and so loses its place whenever a post lands mid-scroll or an old message drops off the top.
let following = true;

function follow(ui, state) {
  if (state.scrollIntent?.policy === "target") {
    // An answer taller than the window is read from its top, undisturbed.
    const answer = state.messageNodes.get(state.scrollIntent.targetId)?.element;
    following = !answer || answer.offsetHeight <= ui.timeline.clientHeight;
  }
  if (following) {
    ui.newMessages.hidden = true;
    ui.timeline.scrollTop = ui.timeline.scrollHeight;
  }
  return following;
}

{
  const timeline = document.getElementById("channel-timeline");
  const leaveOn = (kind, leaves) =>
    timeline.addEventListener(kind, (event) => { following &&= !leaves(event); }, { passive: true });
  leaveOn("wheel", (event) => event.deltaY < 0);
  leaveOn("touchmove", () => true);
  leaveOn("pointerdown", (event) => event.target === timeline); // the scroll bar
  leaveOn("keydown", (event) => ["ArrowUp", "PageUp", "Home", "Tab"].includes(event.key));

  let lastTop = 0;
  timeline.addEventListener("scroll", () => {
    const { scrollTop, scrollHeight, clientHeight } = timeline;
    following ||= scrollTop > lastTop && scrollHeight - scrollTop - clientHeight <= 1;
    lastTop = scrollTop;
  }, { passive: true });
  document.getElementById("new-messages").addEventListener("click", () => { following = true; });
}

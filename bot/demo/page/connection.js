// The socket to the demo. Replies come in the order of their requests.

const FINAL = { // by closing code; after any other, the page connects again
  1001: "The demo has ended. Run “corpsman demo” to play again.",
  4401: "Open the whole address that “corpsman demo” printed in your terminal, with the key after the #.",
};
const DROPPED = { refusal: "🚫 The connection dropped. See whether that was done before you repeat it." };
const token = encodeURIComponent(location.hash.slice(1));
const waiting = [];
let socket;

export const fileAddress = (id) => `files/${id}?token=${token}`;

export function connect(page) {
  socket = new WebSocket(`ws://${location.host}/socket?token=${token}`);
  socket.onopen = page.opened;
  socket.onclose = ({ code }) => {
    for (const resolve of waiting.splice(0)) resolve(DROPPED);
    page.closed(FINAL[code] ?? "Reconnecting… Is “corpsman demo” still running?");
    if (!FINAL[code]) setTimeout(connect, 1000, page);
  };
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    if (message.kind === "view") page.view(message);
    else if (message.kind === "time") page.time(message.now);
    else waiting.shift()(message);
  };
}

export function ask(what, fields) {
  return new Promise((resolve) => {
    if (socket.readyState !== WebSocket.OPEN) return resolve(DROPPED);
    waiting.push(resolve);
    socket.send(JSON.stringify({ ask: what, ...fields }));
  });
}

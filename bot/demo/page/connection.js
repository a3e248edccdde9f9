// The socket to the demo. Replies come in the order of their requests.

const WRONG_TOKEN = 4401;
const token = encodeURIComponent(location.hash.slice(1));
const waiting = [];
let socket;

export const fileAddress = (id) => `files/${id}?token=${token}`;

export function connect({ opened, view, time, closed }) {
  socket = new WebSocket(`ws://${location.host}/socket?token=${token}`);
  socket.onopen = opened;
  socket.onclose = (event) => closed(event.code === WRONG_TOKEN);
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    if (message.kind === "view") view(message);
    else if (message.kind === "time") time(message.now);
    else waiting.shift()(message);
  };
}

export function ask(what, fields) {
  return new Promise((resolve) => {
    if (socket.readyState !== WebSocket.OPEN) return;
    waiting.push(resolve);
    socket.send(JSON.stringify({ ask: what, ...fields }));
  });
}

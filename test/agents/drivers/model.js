import { once } from "node:events";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { dirname } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { run } from "../../support/sandbox.js";

export const client = (path) => fileURLToPath(new URL(`../node_modules/${path}`, import.meta.url));

function serverSent(event) {
  const data = typeof event === "string" ? event : JSON.stringify(event);
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`;
}

/** Serves a scripted model on loopback while `use` runs. `reply` gives a request's server-sent events. */
export async function withModel(route, reply, use) {
  if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
    throw new Error("The network is reachable. Run this through `npm run test:agents`.");
  }
  const server = createServer(async (request, response) => {
    if (request.method !== "POST" || request.url.split("?")[0] !== route) {
      return response.writeHead(404).end("{}");
    }
    const events = reply(await json(request));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map(serverSent).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await use(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

/**
 * Runs a client with nothing in its environment but the sandbox and these variables.
 * `inTerminal` takes the command line and those options, for a test that starts it in tmux itself.
 */
export function runClient(box, file, args, { cwd = ".", env, inTerminal }) {
  const PATH = `${box.path("~/bin")}:${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`;
  const options = { cwd: box.path(cwd), env: { PATH, HOME: box.home, TMPDIR: box.temp, ...env } };
  if (inTerminal) return inTerminal([file, ...args], options).then(() => ({ out: "", err: "" }));
  return run(file, args, { ...options, timeout: 90_000, killSignal: "SIGKILL" });
}

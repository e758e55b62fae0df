// Sonqol's REST interface, used with the session's cookie.

const PAGE_HEADER = "X-Sonqol-Page";
const RETRY_MS = 2000;

/** A refusal by the server or the browser. `code` says which, for `problems.js`. */
export class Problem extends Error {
  constructor(code, detail = "") {
    super(detail);
    this.code = code;
  }

  /** Whether the same request may work later. */
  get isTemporary() {
    return ["offline", "rate_limit", "unavailable"].includes(this.code);
  }
}

export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((item) => [name, item]));
  const given = pairs.filter(([, value]) => value || value === 0);
  return `/v1${path}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

async function request(method, path, { query, body } = {}) {
  const headers = { [PAGE_HEADER]: "1", "Content-Type": "application/json" };
  const answer = await fetch(address(path, query), {
    method,
    headers,
    body: body && JSON.stringify(body),
  }).catch(() => Promise.reject(new Problem("offline")));
  if (!answer.ok) throw refusal(answer.status, await answer.json().catch(() => null));
  return answer;
}

function refusal(status, problem) {
  if (status === 408) return new Problem("offline");
  // A proxy in front of the server answers in its own format.
  return new Problem(problem?.code ?? (status === 413 ? "too_many_bytes" : "offline"), problem?.detail);
}

export async function get(path, query) {
  return (await request("GET", path, { query })).json();
}

export async function getFile(path, query) {
  return (await request("GET", path, { query })).blob();
}

export async function send(method, path, body) {
  const answer = await request(method, path, { body });
  return answer.status === 204 ? null : answer.json();
}

/** Unlike `fetch`, this can tell what share of the videos has gone. A repeat of `key` is harmless. */
export function upload({ path, query, videos, key }, onShare, signal) {
  const form = new FormData();
  for (const video of videos) form.append("video", video);
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open("POST", address(path, query));
    sending.setRequestHeader(PAGE_HEADER, "1");
    sending.setRequestHeader("Idempotency-Key", key);
    sending.responseType = "json";
    sending.upload.onprogress = ({ loaded, total }) => onShare(loaded / total);
    sending.onerror = () => reject(new Problem("offline"));
    sending.onabort = () => reject(signal.reason);
    sending.onload = () => {
      if (sending.status < 300) resolve(sending.response);
      else reject(refusal(sending.status, sending.response));
    };
    signal.addEventListener("abort", () => sending.abort());
    sending.send(form);
  });
}

export function isFinished(job) {
  return job.status === "done" || job.status === "failed";
}

/** Follow a job to its end, through lost connections and restarts of the server. */
export async function follow(path, onState, signal) {
  for (;;) {
    signal.throwIfAborted();
    const finished = await listen(path, onState, signal);
    if (finished) return finished;
    signal.throwIfAborted();
    // An event stream never says why it ended. A plain request does.
    await get(path).catch((error) => error.isTemporary || Promise.reject(error));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function listen(path, onState, signal) {
  const events = new EventSource(address(`${path}/events`));
  return new Promise((resolve) => {
    events.onmessage = ({ data }) => {
      const job = JSON.parse(data);
      if (isFinished(job)) resolve(job);
      else onState(job);
    };
    events.onerror = () => resolve(null);
    signal.addEventListener("abort", () => resolve(null));
  }).finally(() => events.close());
}

export function openSocket(path, query) {
  const url = new URL(address(path, query), location.href);
  url.protocol = url.protocol.replace("http", "ws");
  return new WebSocket(url);
}

// A server on the official 2.x SDK, whose ids and paths are different in each run.
//
//   node notes_server.js [http]
//
// NOTES_CHANGE names a way in which it differs from its usual self. NOTES_FIRST_ID is the id of its
// first note. Over HTTP it wants NOTES_TOKEN as a bearer token, if that is set.
import { randomBytes, randomUUID } from "node:crypto";
import http from "node:http";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

import { McpServer, acceptedContent, createMcpHandler, inputRequired } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const change = process.env.NOTES_CHANGE;
const folder = `/tmp/notes-${randomBytes(6).toString("base64url")}x`;
const session = randomUUID();
const token = randomBytes(12).toString("hex");
const notes = new Map();
let nextId = Number(process.env.NOTES_FIRST_ID ?? 1);
let cancelled = 0;

const text = (words, isError = false) => ({ content: [{ type: "text", text: words }], isError });
const json = (value) => ({ ...text(JSON.stringify(value)), structuredContent: value });

function makeServer() {
  const server = new McpServer({ name: "notes", version: "1" }, { instructions: "Keep notes short." });
  const tool = (name, shape, run, description = name) =>
    server.registerTool(name, { description, inputSchema: z.object(shape) }, run);

  tool("create_note", { text: z.string(), copies: z.number().optional() }, (note) => {
    notes.set(nextId, note.text);
    return json({ id: nextId++, copies: note.copies ?? 1 });
  }, change === "description" ? "Stores a note" : "Makes a note");
  if (change !== "gone") {
    tool("read_note", { noteId: change === "schema" ? z.string() : z.number() }, ({ noteId }) => {
      if (!notes.has(noteId) || change === "failing") return text(`No note ${noteId}.`, true);
      // With NOTES_ECHO_OFFSET, the result has the note's id plus that number.
      if (process.env.NOTES_ECHO_OFFSET) return json({ id: noteId + Number(process.env.NOTES_ECHO_OFFSET) });
      return text(`${change === "wording" ? "It reads" : "It says"}: ${notes.get(noteId)}`);
    });
  }
  // NOTES_STATUS is its result, with NOW and NEXT_WEEK replaced by the clock's times.
  tool("status", {}, () => text((process.env.NOTES_STATUS ?? "fine")
    .replaceAll("NOW", new Date().toISOString()).replaceAll("NEXT_WEEK", new Date(Date.now() + 7 * 864e5).toUTCString())));
  tool("read_outside", {}, () => (change === "unguarded" ? text("root:x:0") : text("Access denied.", true)));
  tool("open_session", {}, () => text(`Opened ${session} in ${folder}/work.`));
  tool("save", { path: z.string(), comment: z.string() }, ({ path, comment }) =>
    text("Saved.", !path.startsWith(`${folder}/`) || !comment.includes(session)));
  tool("log_in", { password: z.string() }, ({ password }) => json({ ok: password === "hunter2-hunter2", token }));
  // NOTES_PIN is the PIN, and NOTES_BALANCE the balance. A PIN in `code` is marked as a secret.
  if (process.env.NOTES_PIN) {
    const unlock = (pin) => (pin === Number(process.env.NOTES_PIN)
      ? json({ unlocked_with: pin, balance: Number(process.env.NOTES_BALANCE ?? 5) })
      : text("Wrong PIN.", true));
    tool("unlock", { pin: z.number() }, ({ pin }) => unlock(pin));
    tool("open_safe", { code: z.number() }, ({ code }) => ({ ...unlock(code), _meta: { "panecheck/secretArguments": ["code"] } }));
  }
  tool("whoami", { proof: z.string() }, ({ proof }) => text("ada", proof !== token));
  tool("say", { words: z.string() }, ({ words }) => text(words));
  tool("notes.count/all", {}, () => text(String(notes.size)));
  tool("route", { region: z.string().meta({ "x-mcp-header": "Region" }) }, ({ region }) => text(region));
  tool("cancellations", {}, () => json({ count: cancelled }));
  tool("wait", {}, async (_, { mcpReq }) => {
    const progressToken = mcpReq._meta?.progressToken;
    for (let progress = 1; !mcpReq.signal.aborted; progress++) {
      await mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress } });
      await sleep(20);
    }
    cancelled++;
    return text("Stopped.");
  });
  tool("erase", {}, (_, { mcpReq }) => {
    const requestedSchema = z.object({ sure: z.boolean() });
    const answer = acceptedContent(mcpReq.inputResponses, "check", requestedSchema);
    if (answer) return text(answer.sure ? "Erased." : "Kept.");
    return inputRequired({ inputRequests: { check: inputRequired.elicit({ message: "Sure?", requestedSchema }) } });
  });
  tool("learn", {}, () => {
    tool("learnt", {}, () => text("Here I am."));
    return text("Done.");
  });
  return server;
}

if (process.argv[2] === "http") {
  const handler = createMcpHandler(makeServer);
  const listener = http.createServer(async (request, response) => {
    if (process.env.NOTES_TOKEN && request.headers.authorization !== `Bearer ${process.env.NOTES_TOKEN}`) {
      return response.writeHead(401).end(`Who is ${request.headers.authorization}?`);
    }
    const gone = new AbortController();
    response.on("close", () => response.writableFinished || gone.abort());
    const { method, headers } = request;
    const body = method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const reply = await handler.fetch(
      new Request(`http://127.0.0.1${request.url}`, { method, headers, body, signal: gone.signal }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    if (reply.body) Readable.fromWeb(reply.body).on("error", () => {}).pipe(response);
    else response.end();
  });
  listener.listen(0, "127.0.0.1", () => console.log(`port ${listener.address().port}`));
} else {
  serveStdio(makeServer);
}

// Drives `panecheck serve` with an official client, and prints what came of it.
//
//   node client.js sdk1|sdk2 PROGRAM_TO_LAUNCH URL|COMMAND...
import { connect } from "./connect.js";

const [kind, programPath, ...server] = process.argv.slice(2);
const client = await connect(kind, server);
const call = (name, parameters) => client.callTool({ name, arguments: parameters });

const { tools } = await client.listTools();
const windowHandle = (await call("app", { programPath })).structuredContent.window.handle;
await call("ui_type", { windowHandle, text: "Grüße" });
const read = await call("ui_read", { windowHandle });
const shot = await call("screenshot_control", {});
const failed = await call("ui_read", { windowHandle: "1" });
console.log(`${client.getProtocolEra?.() ?? "legacy"} ${tools.length} tools, read ${read.structuredContent.text}, ` +
  `${shot.content[1].mimeType}, ${failed.isError && failed.structuredContent.errorCode}`);
await client.close();

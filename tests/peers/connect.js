// The official TypeScript clients: "sdk1" is the 1.x SDK's, and "sdk2" the 2.x one.
const modules = {
  sdk1: ["sdk/client/index.js", "sdk/client/stdio.js", "sdk/client/streamableHttp.js"],
  sdk2: ["client", "client/stdio"],
};

// The server is a URL, or a command.
export async function connect(kind, [command, ...args]) {
  const sdk = Object.assign({}, ...(await Promise.all(modules[kind].map((name) => import(`@modelcontextprotocol/${name}`)))));
  const client = new sdk.Client({ name: kind, version: "1" }, { versionNegotiation: { mode: "auto" } });
  await client.connect(command.startsWith("http://")
    ? new sdk.StreamableHTTPClientTransport(new URL(command))
    : new sdk.StdioClientTransport({ command, args, stderr: "ignore" }));
  return client;
}

// Loaded before a server, this makes it listen on a free port of the loopback interface alone, and
// print that port.
import net from "node:net";

const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (...parameters) {
  this.once("listening", () => console.log(`port ${this.address().port}`));
  return listen.call(this, 0, "127.0.0.1", ...parameters.filter((one) => one instanceof Function));
};

// A baseline, an actual picture and their diff: four views, one zoom, and the changed regions.
/* global make, picture, plural */
/* exported Viewer */

class Viewer {
  static MODES = ["Side by side", "Slider", "Blink", "Diff"];
  static ZOOMS = [0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
  static mode = 0; // It stays from one result to the next.

  constructor(check) {
    this.check = check;
    this.regions = check.regions ?? [];
    this.sizes = { baseline: check.baseline_size, actual: check.actual_size };
    this.size = this.sizes.diff = {
      width: Math.max(check.baseline_size.width, check.actual_size.width),
      height: Math.max(check.baseline_size.height, check.actual_size.height),
    };
    this.region = -1;
    this.wipe = 0.5;
    this.modeButtons = Viewer.MODES.map((name, i) => make("button", { click: () => this.setMode(i) }, name));
    this.zoomButton = make("button.zoom", { title: "Fit", click: () => this.fit() });
    this.stage = make("div.stage");
    this.regionButtons = this.regions.map((region, i) =>
      make("button", { click: () => this.jumpTo(i) }, Viewer.describe(region)));
    this.parts = [this.toolbar(), this.stage, this.regions.length > 0 && this.places()];
    // Nothing can be measured before it is on the page, or while it is hidden.
    const whenShown = new ResizeObserver(() => {
      if (this.stage.clientWidth === 0) return;
      whenShown.disconnect();
      this.setMode(Viewer.mode);
      if (this.regions.length > 0) this.jumpTo(0);
    });
    whenShown.observe(this.stage);
  }

  static describe({ x, y, width, height, kind, from, to, dx, dy, element }) {
    const what = kind === "color_changed" ? `Colour changed from ${from} to ${to}`
      : kind === "moved" ? `Moved by ${dx},${dy}` : "Content changed";
    return [what, element && ` in ${element}`, make("span.faint", {}, ` at ${x},${y} size ${width}x${height}`)];
  }

  toolbar() {
    const button = (name, face, click) => make("button", { "aria-label": name, title: name, click }, face);
    return make("div.row", {},
      make("div.joined", { role: "group", "aria-label": "View" }, this.modeButtons),
      make("span.grow"),
      this.regions.length > 0 && make("div.joined", {},
        button("Previous region", "‹", () => this.step(-1)),
        (this.counter = make("button", { click: () => this.jumpTo(Math.max(this.region, 0)) })),
        button("Next region", "›", () => this.step(1))),
      make("div.joined", {},
        button("Zoom out", "−", () => this.stepZoom(-1)), this.zoomButton,
        button("Zoom in", "+", () => this.stepZoom(1)), make("button", { click: () => this.fit() }, "Fit")));
  }

  places() {
    const { width, height } = this.sizes.actual;
    return make("div.places", {},
      make("div.map", {}, picture(this.check.actual, "Where the changes are"),
           this.regions.map((region) => Viewer.boxAt(region, width, height))),
      make("ol", { "aria-label": "Changed regions" }, this.regionButtons.map((it) => make("li", {}, it))));
  }

  static boxAt({ x, y, width, height }, across, down) {
    const box = make("div.box");
    const share = (part, whole) => `${(100 * part) / whole}%`;
    Object.assign(box.style, { left: share(x, across), top: share(y, down), width: share(width, across), height: share(height, down) });
    return box;
  }

  // One scrolled view, with these pictures over each other.
  port(caption, roles) {
    const layers = roles.filter((role) => this.check[role]).map((role) => {
      const image = picture(this.check[role], role);
      image.style.width = `${(100 * this.sizes[role].width) / this.size.width}%`;
      return image;
    });
    const sheet = make("div.sheet", {}, layers);
    const port = make("div.port", {
      tabindex: 0, role: "group", "aria-label": roles.join(" and "),
      scroll: () => this.follow(port),
      pointerdown: (event) => event.target !== port && event.pointerType === "mouse" && port.setPointerCapture(event.pointerId),
      pointermove: (event) => port.hasPointerCapture(event.pointerId) && this.drag(port, event),
    }, sheet);
    this.ports.push({ port, sheet, layers });
    return make("figure", {}, make("figcaption", {}, caption), port);
  }

  setMode(mode) {
    const centre = this.ports ? this.centre() : null;
    const fitted = !this.ports || this.fitted;
    Viewer.mode = this.mode = mode;
    this.modeButtons.forEach((button, i) => button.setAttribute("aria-pressed", i === mode));
    clearInterval(this.blinking);
    this.ports = [];
    this.slider = null;
    const both = ["baseline", "actual"];
    if (mode === 0) {
      this.stage.replaceChildren(this.port("Baseline", ["baseline"]), this.port("Actual", ["actual"]), this.port("Diff", ["diff"]));
    } else if (mode === 1) {
      this.slider = make("input", { type: "range", max: 1, step: 0.005, value: this.wipe, "aria-label": "Wipe",
                                    input: () => this.setWipe(this.slider.valueAsNumber) });
      this.stage.replaceChildren(this.port([make("span", {}, "Baseline"), this.slider, make("span", {}, "Actual")], both));
      this.ports[0].sheet.append((this.line = make("div.wipe")));
    } else if (mode === 2) {
      const name = make("span", {}, "Actual");
      this.stage.replaceChildren(this.port(name, both));
      this.blinking = setInterval(() => this.blink(name), 500);
    } else {
      this.stage.replaceChildren(this.port("Diff", ["diff"]));
    }
    if (fitted) this.fit();
    else this.show(this.zoom, centre);
  }

  blink(name) {
    if (!this.stage.isConnected) return clearInterval(this.blinking);
    const [baseline, actual] = this.ports[0].layers;
    baseline.hidden = !(actual.hidden = !actual.hidden);
    name.textContent = actual.hidden ? "Baseline" : "Actual";
  }

  // The share is of what is in view, so that the line never leaves it.
  setWipe(share) {
    const [{ port, sheet, layers }] = this.ports;
    this.slider.value = this.wipe = Math.min(Math.max(share, 0), 1);
    const at = port.scrollLeft + this.wipe * Math.min(port.clientWidth, sheet.offsetWidth);
    layers[1].style.clipPath = `inset(0 0 0 ${at}px)`;
    this.line.style.left = `${at}px`;
  }

  drag(port, event) {
    if (!this.slider) return port.scrollBy(-event.movementX, -event.movementY);
    const { sheet } = this.ports[0];
    const left = Math.max(port.getBoundingClientRect().left, sheet.getBoundingClientRect().left);
    this.setWipe((event.clientX - left) / Math.min(port.clientWidth, sheet.offsetWidth));
  }

  follow(leader) {
    for (const { port } of this.ports) {
      if (port.scrollLeft !== leader.scrollLeft || port.scrollTop !== leader.scrollTop) port.scrollTo(leader.scrollLeft, leader.scrollTop);
    }
    if (this.slider) this.setWipe(this.wipe);
  }

  // In the picture's own pixels.
  centre() {
    const [{ port, sheet }] = this.ports;
    return [(port.scrollLeft + Math.min(port.clientWidth, sheet.offsetWidth) / 2) / this.zoom,
            (port.scrollTop + Math.min(port.clientHeight, sheet.offsetHeight) / 2) / this.zoom];
  }

  show(zoom, [x, y]) {
    this.zoom = zoom;
    this.fitted = false;
    this.zoomButton.textContent = `${Math.round(100 * zoom)}%`;
    const { width, height } = this.size;
    for (const { port, sheet } of this.ports) {
      Object.assign(sheet.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
      sheet.classList.toggle("sharp", zoom >= 1);
      sheet.querySelector(".box")?.remove();
      if (this.region >= 0 && port.ariaLabel !== "diff") sheet.append(Viewer.boxAt(this.regions[this.region], width, height));
      port.scrollTo(x * zoom - port.clientWidth / 2, y * zoom - port.clientHeight / 2);
    }
    if (this.slider) this.setWipe(this.wipe);
  }

  zoomToHold(width, height) {
    const [{ port }] = this.ports;
    return Math.min(port.offsetWidth / width, port.offsetHeight / height);
  }

  fit() {
    this.show(Math.min(1, this.zoomToHold(this.size.width, this.size.height)), [0, 0]);
    this.fitted = true;
  }

  stepZoom(way) {
    const next = way > 0 ? Viewer.ZOOMS.find((it) => it > this.zoom) : Viewer.ZOOMS.findLast((it) => it < this.zoom);
    if (next) this.show(next, this.centre());
  }

  // With enough round it to tell what it is a part of.
  jumpTo(index) {
    const { x, y, width, height } = this.regions[(this.region = index)];
    const most = this.zoomToHold(Math.min(width + 110, this.size.width), Math.min(height + 50, this.size.height));
    const zoom = most < 1 ? most : Viewer.ZOOMS.findLast((it) => it <= Math.min(most, 4));
    this.show(zoom, [x + width / 2, y + height / 2]);
    this.regionButtons.forEach((button, i) => button.setAttribute("aria-pressed", i === index));
    this.counter.textContent = `${index + 1} of ${plural(this.regions.length, "region")}`;
  }

  step(way) {
    if (this.regions.length > 0) this.jumpTo((this.region + way + this.regions.length) % this.regions.length);
  }
}

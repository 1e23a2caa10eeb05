// Finds what can be seen of an element, for the mask of a screen check. elements.js passes in its
// functions. The browser's hit test is of no use here: it works only in the viewport, and skips
// whatever takes no clicks, such as all that is behind a modal dialog. So this script works out the
// painting order of CSS.
//
// A box is its left, top, right and bottom edge in the page's viewport.
globalThis.panecheckPaintedParts = (tree) => {
  const { childrenOf, clips, cornerOf, edgesOf, holderOf, isDrawn, isText, isWithin, parentOf, remembered, styleOf } = tree;

  const EVERYWHERE = [-1e9, -1e9, 1e9, 1e9];
  const REPLACED = /^(img|svg|canvas|video|iframe|embed|object|input|select|textarea|progress|meter)$/;
  const CONTEXT_PROPERTIES = ["transform", "translate", "rotate", "scale", "perspective", "filter", "backdropFilter", "clipPath", "maskImage"];
  // Levels within a stacking context. They lie between a z-index of -1 and one of 0.
  const BLOCK = -0.7;
  const FLOAT = -0.6;
  const INLINE = -0.5;
  const TOP_LAYER = 2 ** 32;

  const intersect = (a, b) => a.map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, b[i]));
  const hasArea = ([left, top, right, bottom]) => right > left && bottom > top;
  const inset = ([left, top, right, bottom], x, y) => [left + x, top + y, right - x, bottom - y];

  // ---- The painting order ----

  // Every node that is rendered, with its place in the tree.
  const placesIn = remembered((root) => {
    const places = new Map();
    const visit = (node) => {
      if (node !== root && !isText(node) && (styleOf(node).display === "none" || styleOf(node).opacity === "0")) return;
      places.set(node, places.size);
      if (node.localName !== "svg") childrenOf(node).forEach(visit);
    };
    visit(root);
    return places;
  });
  const placeOf = (node) => placesIn(document).get(node) ?? placeOf(parentOf(node));

  const inTopLayer = (element) => element.matches(":modal, :popover-open");
  const zIndexApplies = (element) =>
    styleOf(element).position !== "static" || /flex|grid/.test(styleOf(parentOf(element) ?? element).display);

  const isContext = remembered((node) => {
    if (isText(node)) return false;
    const style = styleOf(node);
    return /^(html|iframe)$/.test(node.localName) || inTopLayer(node) || /fixed|sticky/.test(style.position) ||
      (style.zIndex !== "auto" && zIndexApplies(node)) || style.opacity !== "1" || style.isolation === "isolate" ||
      style.mixBlendMode !== "normal" || /paint|layout|strict|content/.test(style.contain) ||
      /transform|opacity|filter/.test(style.willChange) || CONTEXT_PROPERTIES.some((name) => style[name] !== "none");
  });
  const isLayer = (node) => isContext(node) || (!isText(node) && styleOf(node).position !== "static");

  function nearest(node, wanted) {
    while (node && !wanted(node)) node = parentOf(node);
    return node;
  }

  // A list of numbers. What is painted later has the greater list.
  const orderOf = remembered((node) => {
    if (!parentOf(node)) return [];
    if (!isLayer(node)) {
      const style = isText(node) ? null : styleOf(node);
      const level = !style || style.display.startsWith("inline") || REPLACED.test(node.localName) ? INLINE
        : style.float === "none" ? BLOCK : FLOAT;
      return [...orderOf(nearest(parentOf(node), isLayer)), level, placeOf(node)];
    }
    if (inTopLayer(node)) {
      // The page cannot read the order of the top layer. The dialog on top has the focus.
      const rank = node.matches(":popover-open") ? 2 : Number(node.matches(":focus-within"));
      return [...orderOf(node.ownerDocument.documentElement), TOP_LAYER + rank, placeOf(node)];
    }
    const level = zIndexApplies(node) ? parseInt(styleOf(node).zIndex) || 0 : 0;
    return [...orderOf(nearest(parentOf(node), isContext)), level, placeOf(node)];
  });

  function isAbove(a, b) {
    const first = a.findIndex((number, i) => number !== b[i]);
    return first >= 0 && (first >= b.length || a[first] > b[first]);
  }

  // ---- Clipping ----

  // Returns the bounding box of an inset() or a polygon(). Any other shape counts as the whole box.
  function shapeOf(element) {
    const { clip, clipPath, position } = styleOf(element);
    if (clipPath === "none" && clip === "auto") return EVERYWHERE;
    const box = edgesOf(element);
    const [left, top, right, bottom] = box;
    const length = (text, whole) => (text.endsWith("%") ? whole / 100 : 1) * parseFloat(text);
    const across = (text) => length(text, right - left);
    const down = (text) => length(text, bottom - top);
    const [, shape, values] = /^(inset|polygon|rect)\(([^()]*)\)/.exec(clipPath === "none" ? clip : clipPath) ?? [];
    const lengths = values?.replace(/ round .*/, "").match(/-?[\d.]+(px|%)|auto/g) ?? [];
    let edges = box;
    if (shape === "inset") {
      const [t, r = t, b = t, l = r] = lengths;
      edges = [left + across(l), top + down(t), right - across(r), bottom - down(b)];
    } else if (shape === "polygon") {
      const xs = lengths.filter((_, i) => i % 2 === 0).map(across);
      const ys = lengths.filter((_, i) => i % 2 === 1).map(down);
      edges = [left + Math.min(...xs), top + Math.min(...ys), left + Math.max(...xs), top + Math.max(...ys)];
    } else if (shape === "rect" && /absolute|fixed/.test(position)) {
      const [t, r, b, l] = lengths;
      edges = [left + across(l), top + down(t), left + across(r), top + down(b)];
    }
    return edges.map((edge, i) => (Number.isFinite(edge) ? edge : box[i]));
  }

  const shapesRound = remembered((node) => {
    const outer = parentOf(node) && (isText(node) || !inTopLayer(node)) ? shapesRound(parentOf(node)) : EVERYWHERE;
    return isText(node) ? outer : intersect(outer, shapeOf(node));
  });
  const openingFor = remembered((node) => {
    const holder = holderOf(node);
    if (!holder) return EVERYWHERE;
    const clipped = clips(holder) || /paint|strict|content/.test(styleOf(holder).contain);
    return clipped ? intersect(openingFor(holder), edgesOf(holder)) : openingFor(holder);
  });
  const clipTo = (node, box) => intersect(box, intersect(openingFor(node), shapesRound(node)));

  // ---- What each node paints ----

  // An inline node has a box for each of its lines.
  function boxesOf(node) {
    let source = node;
    if (isText(node)) (source = node.ownerDocument.createRange()).selectNodeContents(node);
    const [x, y] = cornerOf(node);
    return [...source.getClientRects()].map((it) => [x + it.left, y + it.top, x + it.right, y + it.bottom]).filter(hasArea);
  }

  // A computed colour has a fourth number, or a slash, only if it is translucent.
  const isOpaque = (color) => !/^rgba|\//.test(color);
  const opacityOf = remembered((element) => styleOf(element).opacity * (parentOf(element) ? opacityOf(parentOf(element)) : 1));
  const isSolid = (element) => opacityOf(element) === 1;
  const hasText = (style) => !/^(none|normal|"\s*")$/.test(style.content);

  // The opaque parts of a box's background and borders.
  function groundOf(style, box, solid) {
    if (!solid) return [];
    const [left, top, right, bottom] = box;
    const radii = style.borderRadius.match(/[\d.]+%?/g) ?? [];
    const side = Math.min(right - left, bottom - top);
    const radius = Math.min(side / 2, Math.max(0, ...radii.map((it) => parseFloat(it) * (it.endsWith("%") ? side / 100 : 1))));
    if (isOpaque(style.backgroundColor) || style.backgroundImage.includes("url(")) {
      // The third box reaches into the corners, as far as the rounding allows.
      return radius ? [inset(box, radius, 1), inset(box, 1, radius), inset(box, 0.3 * radius + 1, 0.3 * radius + 1)] : [inset(box, 0, 0)];
    }
    const width = (name) => (style[`border${name}Style`] === "solid" && isOpaque(style[`border${name}Color`]) ? parseFloat(style[`border${name}Width`]) : 0);
    return [[left + radius, top, right - radius, top + width("Top")], [left + radius, bottom - width("Bottom"), right - radius, bottom],
            [left, top + radius, left + width("Left"), bottom - radius], [right - width("Right"), top + radius, right, bottom - radius]];
  }

  // Describes what a box paints that lets other things show through. It is empty if there is nothing.
  function tintOf(style, opacity) {
    const isClear = (color) => /^rgba.*, 0\)$|\/ 0\)$/.test(color);
    const colors = [style.backgroundColor, ...["Top", "Right", "Bottom", "Left"]
      .filter((side) => parseFloat(style[`border${side}Width`]) > 0).map((side) => style[`border${side}Color`])];
    const paints = [...colors.filter((it) => !isClear(it) && (opacity < 1 || !isOpaque(it))),
                    ...[style.backgroundImage, style.backdropFilter, style.boxShadow].filter((it) => it !== "none")];
    return paints.length > 0 ? [...paints, opacity].join() : "";
  }

  // A positioned ::before or ::after, such as a badge.
  function marksOfPseudo(element, name) {
    const style = getComputedStyle(element, name);
    if (style.content === "none" || style.position !== "absolute" || style.display === "none" || style.opacity === "0") return [];
    const [x, y] = edgesOf(nearest(element, isLayer));
    const shift = new DOMMatrix(style.transform);
    const number = (property) => parseFloat(style[property]) || 0;
    const extra = (...sides) => sides.reduce((sum, side) => sum + number(`padding${side}`) + number(`border${side}Width`), 0);
    const grows = style.boxSizing === "content-box";
    const left = x + number("left") + number("marginLeft") + shift.e;
    const top = y + number("top") + number("marginTop") + shift.f;
    const box = [left, top, left + number("width") + grows * extra("Left", "Right"), top + number("height") + grows * extra("Top", "Bottom")];
    const place = name === "::before" ? placeOf(element) + 0.5 : lastPlaceIn(element) + 0.5;
    const order = [...orderOf(nearest(element, isContext)), parseInt(style.zIndex) || 0, place];
    const boxes = hasText(style) ? [box] : groundOf(style, box, isSolid(element) && style.opacity === "1");
    const paint = tintOf(style, opacityOf(element) * style.opacity);
    return [...boxes.map((it) => ({ node: element, box: clipTo(element, it), order, isContent: hasText(style) })),
            ...(paint ? [{ node: element, box: clipTo(element, box), order, paint }] : [])];
  }

  function tintsOf(element) {
    const paint = tintOf(styleOf(element), opacityOf(element));
    const tints = paint ? boxesOf(element).map((box) => ({ box: clipTo(element, box), paint })) : [];
    const backdrop = inTopLayer(element) && getComputedStyle(element, "::backdrop");
    const dimming = backdrop && (tintOf(backdrop, backdrop.opacity) || (isOpaque(backdrop.backgroundColor) && backdrop.backgroundColor));
    if (dimming) tints.push({ box: EVERYWHERE, paint: dimming });
    return tints.map((it) => ({ ...it, node: element, order: orderOf(element) }));
  }

  function lastPlaceIn(node) {
    const last = childrenOf(node).findLast((it) => placesIn(document).has(it));
    return last ? lastPlaceIn(last) : placeOf(node);
  }

  // A mark is a box that a node paints. It is content, such as text or a picture, or opaque
  // ground, or a tint, which has a `paint`.
  function marksOf(node) {
    if (node === document || /^(html|body)$/.test(node.localName) || !isDrawn(node)) return [];
    const mark = (box, isContent) => ({ node, box: clipTo(node, box), order: orderOf(node), isContent });
    if (isText(node)) return boxesOf(node).map((box) => mark(box, true));
    const isContent = REPLACED.test(node.localName) ||
      (childrenOf(node).length === 0 && ["::before", "::after"].some((name) => hasText(getComputedStyle(node, name))));
    const own = isContent ? boxesOf(node) : boxesOf(node).flatMap((box) => groundOf(styleOf(node), box, isSolid(node)));
    return [...own.filter(hasArea).map((box) => mark(box, isContent)), ...tintsOf(node),
            ...marksOfPseudo(node, "::before"), ...marksOfPseudo(node, "::after")];
  }

  const marksIn = remembered((root) => [...placesIn(root).keys()].flatMap(marksOf).filter((it) => hasArea(it.box)));

  // The box of a text is higher than its glyphs, and may overlap the next line.
  function reaches({ node, box }, target) {
    const core = isText(node) ? inset(box, 1, 0.2 * (box[3] - box[1])) : inset(box, 0.5, 0.5);
    return hasArea(intersect(core, target)) || (!hasArea(core) && hasArea(intersect(box, inset(target, 0.5, 0.5))));
  }

  function partsOf(node, owner) {
    if (node === document) return [{ box: EVERYWHERE }];
    if (!placesIn(document).has(node) && !node.ownerSVGElement) return [];
    const boxes = isDrawn(node) ? boxesOf(node) : [];
    if (boxes.length === 0) return childrenOf(node).flatMap((child) => partsOf(child, owner));
    const marks = marksIn(document);
    const isForeign = (mark) => !isWithin(mark.node, owner) && !(mark.isContent && isWithin(owner, mark.node));
    const over = (box, order) => marks.filter((it) => reaches(it, box) && isAbove(it.order, order) && isForeign(it));
    const part = (box, order, beneath = []) => {
      const above = over(box, order);
      return { box, covers: above.filter((it) => !it.paint).map((it) => it.box), beneath: beneath.map((it) => it.box),
               tints: above.filter((it) => it.paint && !isWithin(owner, it.node)).map((it) => ({ box: it.box, paint: it.paint })) };
    };
    const isClear = isText(node) || !(REPLACED.test(node.localName) || (isOpaque(styleOf(node).backgroundColor) && isSolid(node)));
    return boxes.map((box) => clipTo(node, box)).filter(hasArea).flatMap((box) => {
      // Through a transparent element, the user sees the text and the pictures beneath it.
      const beneath = isClear ? marks.filter((it) => it.isContent && reaches(it, box) && isAbove(orderOf(node), it.order) && isForeign(it)) : [];
      const own = beneath.length > 0 ? marks.filter((it) => !it.paint && isWithin(it.node, node)) : [];
      return [part(box, orderOf(node), beneath), ...own.map((it) => part(it.box, it.order))];
    });
  }

  return (node) => partsOf(node, node);
};

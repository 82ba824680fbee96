"use strict";
// Small SVG charts drawn in pixels, so that text keeps its size at any width.

function add(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS(parent.namespaceURI, tag);
  set(node, attributes);
  node.textContent = text;
  return parent.appendChild(node);
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
}

function ticks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.ceil(low / gap);
  const length = Math.floor(high / gap + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * gap).toPrecision(12)));
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

const LETTER = 9; // about the width of one, in pixels

// Clears the SVG, draws its axes, and returns functions between values and pixels.
function chart(svg, [xLow, xHigh], [yLow, yHigh], xTitle, yTitle) {
  svg.replaceChildren();
  const { clientWidth: width, clientHeight: height } = svg;
  set(svg, { viewBox: `0 0 ${width} ${height}` }); // a printer resizes the page without a redraw
  const yTicks = yTitle ? ticks(yLow, yHigh, 4) : [];
  const left = yTitle ? 26 + LETTER * Math.max(...yTicks.map((tick) => compact.format(tick).length)) : 16;
  const right = width - 16, top = 10, bottom = height - 40;
  const x = (value) => left + ((value - xLow) / (xHigh - xLow)) * (right - left);
  const y = (value) => bottom - ((value - yLow) / (yHigh - yLow)) * (bottom - top);
  for (const tick of ticks(xLow, xHigh, Math.min(10, (right - left) / 50))) {
    add(svg, "line", { class: "grid", x1: x(tick), x2: x(tick), y1: top, y2: bottom });
    add(svg, "text", { x: x(tick), y: bottom + 17 }, compact.format(tick));
  }
  add(svg, "text", { x: (left + right) / 2, y: bottom + 35 }, xTitle);
  if (yTitle) {
    for (const tick of yTicks) {
      add(svg, "line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) });
      add(svg, "text", { class: "end", x: left - 6, y: y(tick) + 5 }, compact.format(tick));
    }
    add(svg, "text", { transform: `translate(13 ${(top + bottom) / 2}) rotate(-90)` }, yTitle);
  }
  return {
    svg, x, y, left, right, top, bottom,
    valueAt: (pixel) => xLow + ((pixel - left) / (right - left)) * (xHigh - xLow),
    curve(points, model) {
      const d = "M" + points.map(([a, b]) => `${x(a).toFixed(1)} ${y(b).toFixed(1)}`).join("L");
      add(svg, "path", { class: `curve model-${model}`, d });
    },
    chance(from, to) {
      add(svg, "line", { class: "chance", x1: x(0), x2: x(1), y1: y(from), y2: y(to) });
    },
  };
}

// A finger may be scrolling the page, so it counts only once it has moved sideways, or tapped.
function onDrag(frame, moveTo) {
  const { svg } = frame;
  const follow = (event) => moveTo(frame.valueAt(event.clientX - svg.getBoundingClientRect().left));
  svg.onpointerdown = (down) => {
    let dragging = down.pointerType === "mouse";
    svg.setPointerCapture(down.pointerId);
    down.preventDefault();
    if (dragging) follow(down);
    svg.onpointermove = (event) => {
      dragging ||= Math.abs(event.clientX - down.clientX) > 8 + Math.abs(event.clientY - down.clientY);
      if (dragging) follow(event);
    };
    svg.onpointerup = (event) => {
      if (dragging || Math.abs(event.clientY - down.clientY) < 8) follow(event);
    };
    svg.onlostpointercapture = () => (svg.onpointermove = svg.onpointerup = null);
  };
}

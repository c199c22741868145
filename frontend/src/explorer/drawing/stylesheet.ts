import type { StylesheetJson } from "cytoscape";
import { colour, font } from "~/styles/tokens";
import { BOW, DASHES, EDGE_OPACITY, GROUP_PADDING, HALO, LABEL } from "./scene";

export const stylesheet = [
  {
    selector: "node",
    style: {
      label: "data(label)",
      color: colour.ink,
      "font-family": font.figure,
      "font-size": LABEL.size,
      "min-zoomed-font-size": 6,
      "text-valign": "bottom",
      "text-margin-y": LABEL.gap - 1,
      "text-outline-color": colour.canvas,
      "text-outline-width": 1.5,
      "text-events": "yes",
      "overlay-opacity": 0,
    },
  },
  {
    selector: "node[shape]",
    style: {
      shape: "data(shape)",
      width: "data(size)",
      height: "data(size)",
      "background-color": "data(fill)",
      "border-color": colour.ink,
      "border-opacity": 0.4,
      "border-width": 0.8,
    },
  },
  { selector: "node[side = 'above']", style: { "text-valign": "top", "text-margin-y": 1 - LABEL.gap } },
  {
    selector: "node[side = 'left']",
    style: { "text-valign": "center", "text-halign": "left", "text-margin-y": 0, "text-margin-x": -LABEL.gap },
  },
  {
    selector: "node[side = 'right']",
    style: { "text-valign": "center", "text-halign": "right", "text-margin-y": 0, "text-margin-x": LABEL.gap },
  },
  { selector: "node[?prominent]", style: { "font-weight": 700 } },
  {
    selector: ":parent",
    style: {
      shape: "round-rectangle",
      padding: GROUP_PADDING,
      "background-color": colour.warningSoft,
      "border-color": colour.highlight,
      "border-width": 1,
      color: colour.warning,
      "font-size": LABEL.size - 2,
      "text-valign": "top",
      "text-margin-y": -1,
    },
  },
  {
    selector: "edge",
    style: {
      "curve-style": "straight",
      width: "data(width)",
      "line-color": "data(stroke)",
      "line-opacity": EDGE_OPACITY,
      "target-arrow-color": "data(stroke)",
      "target-arrow-shape": "data(head)",
      "arrow-scale": 0.85,
      "source-distance-from-node": 2,
      "target-distance-from-node": 2,
      "overlay-opacity": 0,
    },
  },
  { selector: "edge[?curved]", style: { "curve-style": "unbundled-bezier", "control-point-distances": BOW } },
  ...Object.entries(DASHES).map(([dash, pattern]) => ({
    selector: `edge[dash = '${dash}']`,
    style: { "line-style": "dashed", "line-dash-pattern": pattern },
  })),
  {
    selector: "edge[?halo]",
    style: { "underlay-color": "data(halo)", "underlay-opacity": HALO.opacity, "underlay-padding": HALO.width + 1 },
  },
  {
    selector: "node.hovered, node:selected, node.current",
    style: {
      "outline-color": colour.accent,
      "outline-width": 2,
      "outline-offset": 3,
      "outline-opacity": 0.4,
      "min-zoomed-font-size": 0,
    },
  },
  { selector: "node.current", style: { "outline-color": colour.ink, "outline-opacity": 1 } },
  {
    selector: "edge.hovered, edge.current",
    style: { "overlay-color": colour.accent, "overlay-opacity": 0.12, "overlay-padding": 5 },
  },
  {
    selector: "edge.current",
    style: { "overlay-opacity": 0.2, "line-color": colour.ink, "target-arrow-color": colour.ink, "line-opacity": 1 },
  },
  { selector: "node.distant", style: { "border-width": 0 } },
  { selector: "edge.distant", style: { "curve-style": "haystack", "line-opacity": 1, "target-arrow-shape": "none" } },
  { selector: "node.faded", style: { "background-opacity": 0.5, "border-opacity": 0.2, "text-opacity": 0.7 } },
  { selector: "edge.faded", style: { "line-opacity": 0.32, "underlay-opacity": 0 } },
] as StylesheetJson;

import { type ComponentProps, render } from "preact";
import { pngFile, svgFile } from "~/charts/pictures";
import { NetworkFigure } from "./NetworkFigure";

type Subject = ComponentProps<typeof NetworkFigure>;

export function svgPicture(subject: Subject): Blob {
  const holder = document.createElement("div");
  render(<NetworkFigure {...subject} />, holder);
  return svgFile(holder.firstElementChild as SVGSVGElement);
}

export const pngPicture = async (subject: Subject) => pngFile(svgPicture(subject));

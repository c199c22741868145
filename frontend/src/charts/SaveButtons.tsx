import { Download } from "lucide-preact";
import "./charts.css";

const WORDS = { svg: "SVG", pdf: "PDF", png: "PNG", tsv: "Table" };
export type Format = keyof typeof WORDS;

interface Props<Offered extends Format> {
  label: string;
  formats: readonly Offered[];
  onSave: (format: Offered) => void;
}

export function SaveButtons<Offered extends Format>({ label, formats, onSave }: Props<Offered>) {
  return (
    <div class="figure-actions small">
      <Download aria-hidden />
      {formats.map((format) => (
        <button
          key={format}
          type="button"
          class="text-button"
          aria-label={`Download as ${format === "tsv" ? "a table" : WORDS[format]}: ${label}`}
          onClick={() => onSave(format)}
        >
          {WORDS[format]}
        </button>
      ))}
    </div>
  );
}

import { useState } from "preact/hooks";
import { Button } from "~/ui/Button";
import { Form, TextField } from "~/ui/Field";
import type { Draft } from "../draft";
import type { DryRun } from "../useCheck";
import { withFormula } from "./settings";

/** The model as R would write it, and the way to write one's own. */
export function Formula({ draft, check }: { draft: Draft; check: DryRun }) {
  const [typed, setTyped] = useState<string>();
  const own = draft.settings.design as string | undefined;
  const formulas = [...new Set(check.contrasts?.flatMap(({ formula }) => formula || []))];
  function use() {
    draft.set(withFormula(typed ?? own ?? ""));
    setTyped(undefined);
  }
  return (
    <details>
      <summary>
        {formulas.length > 0 ? "As a formula: " : "Write a formula"}
        <code class="wraps">{formulas.slice(0, 3).join(";  ")}</code>
      </summary>
      <Form class="stack tight" onSubmit={use}>
        <TextField
          label="Formula"
          hint="As in DESeq2 or limma, such as ~ donor + age + group. The last term is tested. It takes the place of the roles above."
          placeholder={formulas[0]}
          value={typed ?? own ?? ""}
          onChange={setTyped}
        />
        <div class="row">
          <Button submit disabled={typed === undefined}>
            Use this formula
          </Button>
        </div>
      </Form>
    </details>
  );
}

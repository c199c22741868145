import { useResource } from "~/api/hooks";
import { TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { useResults } from "./results";

export function Shortlist({ contrast, onPick }: { contrast: string; onPick: (regulator: string) => void }) {
  const results = useResults();
  const { data } = useResource(() => results.rows("shortlist", { contrast }), contrast);
  if (!data || !results.table("shortlist")) return null;
  return (
    <Card title="Shortlist for a knockdown">
      {data.length === 0 && <p class="muted">No regulator has enough behind it to be worth a knockdown.</p>}
      <ol class="shortlist">
        {data.map(({ regulator, reason }) => (
          <li key={regulator}>
            <TextButton onClick={() => onPick(regulator)}>{regulator}</TextButton>. {reason}
          </li>
        ))}
      </ol>
    </Card>
  );
}

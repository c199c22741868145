import { Meter } from "~/charts/Meter";
import { colour } from "~/styles/tokens";
import { bytes } from "~/text/format";
import type { Account } from "./session";

const NEARLY_FULL = 0.9;

export function Storage({ account: { bytes_used: used, quota } }: { account: Account }) {
  if (quota === null) return <span class="nowrap">{bytes(used)}</span>;
  const share = quota ? used / quota : 1;
  return (
    <span class="nowrap">
      {bytes(used)} of {bytes(quota)} <Meter share={share} fill={share < NEARLY_FULL ? undefined : colour.danger} />
    </span>
  );
}

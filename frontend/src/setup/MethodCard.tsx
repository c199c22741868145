import { TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Checkbox, NumberField, Segmented, Select } from "~/ui/Field";
import type { Draft } from "./draft";
import type { Method, Methods } from "./methods";
import { SettingField } from "./SettingField";
import { type Setting, settingsOf } from "./schema";
import { RUN_DEFAULTS } from "./submitting";

interface Props {
  draft: Draft;
  methods: Methods;
  method: Method;
  /** Undefined until the data has been checked. */
  hasTimes: boolean | undefined;
}

/** These have their controls on the design's card. */
const IN_THE_DESIGN = ["roles", "design", "spec", "by", "donor", "pseudotime"];

export function MethodCard({ draft, methods, method, hasTimes }: Props) {
  const { seed, max_edges } = draft.choices.value;
  const values = draft.settings;
  const all = settingsOf(method.settings);
  const members = all.find((setting) => setting.name === "engines");
  const others = all.filter((setting) => setting !== members && !IN_THE_DESIGN.includes(setting.name));
  const changed = others.filter(({ name }) => name in values).length;
  const set = (name: string, value: unknown) => draft.set({ [name]: value });
  const options = [...methods.methods, methods.activity].map(({ name, title }) => ({
    value: name,
    label: name === methods.default ? `${title} (the default for a network)` : title,
  }));
  return (
    <Card id="method" title="Method">
      <div class="method-choice">
        <Select
          bare
          label="Method"
          disabled={draft.isTable}
          value={method.name}
          options={options}
          onChange={(name) => draft.choose({ method: name, settings: {} })}
        />
        <p class="muted">{method.summary}</p>
      </div>
      {members && (
        <Members
          setting={members}
          methods={methods.methods}
          hasTimes={hasTimes}
          value={(values.engines ?? []) as string[]}
          onChange={(engines) => set("engines", engines)}
        />
      )}
      <details>
        <summary>Settings{changed > 0 && ` (${changed} changed)`}</summary>
        <div class="fields">
          {others.map((setting) => (
            <SettingField
              key={`${method.name} ${setting.name}`}
              setting={setting}
              value={values[setting.name]}
              onChange={(value) => set(setting.name, value)}
            />
          ))}
          <NumberField
            label="Seed"
            hint="The same files, settings and seed give the same edges."
            placeholder={String(RUN_DEFAULTS.seed)}
            value={seed ?? null}
            onChange={(value) => draft.choose({ seed: value ?? undefined })}
          />
          <NumberField
            label="Edges to keep"
            hint="The ranking goes on below the cut-off, so that you can move it without another run."
            placeholder={String(RUN_DEFAULTS.max_edges)}
            value={max_edges ?? null}
            onChange={(value) => draft.choose({ max_edges: value ?? undefined })}
          />
          {changed > 0 && (
            <p class="whole">
              <TextButton onClick={() => draft.choose({ settings: {} })}>Back to the method's defaults</TextButton>
            </p>
          )}
        </div>
      </details>
    </Card>
  );
}

interface MembersProps {
  setting: Setting;
  methods: Method[];
  hasTimes: boolean | undefined;
  value: string[];
  onChange: (value: string[]) => void;
}

const FIRST_PICK = 3;

function Members({ setting: { choices }, methods, hasTimes, value, onChange }: MembersProps) {
  const offered = choices.flatMap((name) => methods.find((method) => method.name === name) ?? []);
  return (
    <div class="stack">
      <div class="row">
        <Segmented
          label="Methods to combine"
          value={value.length > 0}
          onChange={(own) => onChange(own ? choices.slice(0, FIRST_PICK) : [])}
          options={[
            { value: false, label: "Those that suit my files" },
            { value: true, label: "Let me pick" },
          ]}
        />
      </div>
      {value.length > 0 && (
        <fieldset class="members" aria-label="Members of the consensus">
          {offered.map(({ name, title, summary, needs }) => {
            const isOn = value.includes(name);
            const lacksTimes = needs === "time" && hasTimes === false;
            return (
              <Checkbox
                key={name}
                label={title}
                hint={lacksTimes ? "It needs a time course." : summary}
                disabled={isOn ? value.length === 1 : lacksTimes}
                value={isOn}
                onChange={(on) => onChange(choices.filter((other) => (other === name ? on : value.includes(other))))}
              />
            );
          })}
        </fieldset>
      )}
    </div>
  );
}

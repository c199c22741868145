import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import "./controls.css";

interface Labelled {
  label: string;
  hint?: ComponentChildren;
  /** Keeps the label for screen readers only. */
  bare?: boolean;
  disabled?: boolean;
}

interface Bound<T> extends Labelled {
  value: T;
  onChange: (value: T) => void;
}

interface ControlAttributes {
  id: string;
  disabled: boolean | undefined;
  "aria-describedby": string | undefined;
}

/** A label and a hint around a control, which spreads the attributes that it is given. */
export function Field(props: Labelled & { children: (attributes: ControlAttributes) => ComponentChildren }) {
  const { label, hint, bare, disabled, children } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={bare ? "visually-hidden" : undefined}>
        {label}
      </label>
      {children({ id, disabled, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} class="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

interface TextProps extends Bound<string> {
  placeholder?: string;
  required?: boolean;
  password?: boolean;
  autocomplete?: string;
  /** More than one row makes it a text area. */
  rows?: number;
}

export function TextField({
  value,
  onChange,
  placeholder,
  required,
  password,
  autocomplete,
  rows,
  ...field
}: TextProps) {
  const shared = {
    class: "input",
    value,
    placeholder,
    required,
    autocomplete: autocomplete ?? "off",
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <Field {...field}>
      {(attributes) => {
        if (rows) return <textarea {...attributes} {...shared} rows={rows} />;
        return password ? <input {...attributes} {...shared} type="password" /> : <input {...attributes} {...shared} />;
      }}
    </Field>
  );
}

interface NumberProps extends Bound<number | null> {
  min?: number;
  max?: number;
  step?: number;
  placeholder?: string;
}

/** An empty field is null. The value changes on Enter or on leaving the field. */
export function NumberField({ value, onChange, min, max, step, placeholder, ...field }: NumberProps) {
  const element = useRef<HTMLInputElement>(null);
  // Not a controlled input, which would overwrite a number that is still being typed.
  useLayoutEffect(() => {
    if (element.current) element.current.value = String(value ?? "");
  }, [value]);
  return (
    <Field {...field}>
      {(attributes) => (
        <input
          {...attributes}
          ref={element}
          class="input"
          type="number"
          min={min}
          max={max}
          step={step ?? "any"}
          placeholder={placeholder}
          onChange={({ currentTarget: input }) => {
            if (input.reportValidity()) onChange(input.value === "" ? null : input.valueAsNumber);
          }}
        />
      )}
    </Field>
  );
}

export interface Option<T> {
  value: T;
  label: string;
  disabled?: boolean;
}

interface ChoiceProps<T> extends Bound<T> {
  options: readonly Option<T>[];
}

export function Select<T>({ value, onChange, options, ...field }: ChoiceProps<T>) {
  const element = useRef<HTMLSelectElement>(null);
  // A choice that was refused leaves `value` as it was, so nothing else would put the control back.
  useLayoutEffect(() => {
    const index = options.findIndex((option) => option.value === value);
    if (element.current && index >= 0) element.current.selectedIndex = index;
  });
  return (
    <Field {...field}>
      {(attributes) => (
        <select
          {...attributes}
          ref={element}
          class="input"
          onChange={({ currentTarget }) => onChange((options[currentTarget.selectedIndex] as Option<T>).value)}
        >
          {options.map((option) => (
            <option
              key={option.value}
              value={String(option.value)}
              selected={option.value === value}
              disabled={option.disabled}
            >
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A few choices side by side. */
export function Segmented<T>({ label, hint, bare, disabled, value, onChange, options }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="field" disabled={disabled}>
      <legend class={bare ? "visually-hidden" : undefined}>{label}</legend>
      <div class="segmented">
        {options.map((option) => (
          <label key={option.value}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              disabled={option.disabled}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
      {hint && <p class="hint">{hint}</p>}
    </fieldset>
  );
}

export function Checkbox({
  label,
  hint,
  disabled,
  value,
  onChange,
  aside,
  title,
}: Bound<boolean> & { aside?: string; title?: string }) {
  return (
    <label class="checkbox" title={title}>
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span class="grow">
        {label}
        {hint && <span class="hint">{hint}</span>}
      </span>
      {aside && <span class="hint">{aside}</span>}
    </label>
  );
}

interface SliderProps extends Bound<number> {
  min: number;
  max: number;
  step?: number;
  /** The value in words. */
  reading: string;
}

export function Slider({ value, onChange, min, max, step, reading, ...field }: SliderProps) {
  return (
    <Field {...field}>
      {(attributes) => (
        <>
          <span class="slider-reading" aria-hidden>
            {reading}
          </span>
          <input
            {...attributes}
            type="range"
            min={min}
            max={max}
            step={step}
            value={value}
            aria-valuetext={reading}
            onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
          />
        </>
      )}
    </Field>
  );
}

/** A form that stays on the page. */
export function Form(props: { onSubmit: () => void; class?: string; children: ComponentChildren }) {
  return (
    <form
      class={props.class ?? "stack"}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}

import { CircleAlert, type LucideIcon, Waypoints } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { messageOf } from "~/api/errors";
import type { Resource } from "~/api/hooks";
import { Button } from "./Button";
import { Clock } from "./Clock";
import { Notice } from "./Notice";
import "./surfaces.css";

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function Empty({ title, icon: Icon = Waypoints, action, children }: EmptyProps) {
  return (
    <div class="state">
      <span class="state-icon">
        <Icon aria-hidden />
      </span>
      <strong>{title}</strong>
      {children && <p class="muted">{children}</p>}
      {action && <div class="row">{action}</div>}
    </div>
  );
}

export function Loading({ label = "Loading" }: { label?: string }) {
  return (
    <div class="state loading muted" role="status">
      <span class="spinner" />
      {label}… <Clock />
    </div>
  );
}

export function Failure({ error, retry, action }: { error: unknown; retry?: () => void; action?: ComponentChildren }) {
  const again = retry && <Button onClick={retry}>Try again</Button>;
  return (
    <div class="failure" role="alert">
      <Empty icon={CircleAlert} title="That did not work" action={(again || action) && [again, action]}>
        {messageOf(error)}
      </Empty>
    </div>
  );
}

interface LoadedProps<T> {
  resource: Resource<T>;
  label?: string;
  children: (data: T) => ComponentChildren;
}

/** A resource's error, its loading state, or what it holds. */
export function Loaded<T>({ resource: { data, error, reload }, label, children }: LoadedProps<T>) {
  if (error) return <Failure error={error} retry={reload} />;
  return data === undefined ? <Loading label={label} /> : children(data);
}

/** Without a value it shows that something is going on. */
export function Progress({ label, value }: { label: string; value?: number }) {
  return <progress key={value === undefined} class="progress" aria-label={label} value={value} />;
}

/** Says so while a resource that is being followed gets no answer. */
export function Stalled({ resource }: { resource: Resource<unknown> }) {
  if (!resource.stalled) return null;
  return <Notice level="warning">The server is not answering. This page carries on by itself once it is back.</Notice>;
}

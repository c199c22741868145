/** What runs, files and networks share as things that a project holds. */

import { Pencil, Search, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { fileNames, useRunFiles } from "~/runs/files";
import { Button } from "~/ui/Button";
import { ActionDialog, type useDialog } from "~/ui/dialogs";
import { Checkbox, Select, TextField } from "~/ui/Field";
import { mayEdit, projectOptions, useProjects, workplaces } from "./projects";
import "./projects.css";

export interface Item {
  noun: "run" | "file" | "network";
  name: string;
  project: string;
  tags?: string[];
  /** A run's id. Its files can follow it to another project. */
  run?: string;
  /** What goes with it when it is deleted. */
  loss: string;
  save: (change: { name: string; project?: string; tags?: string[]; with_files?: boolean }) => Promise<unknown>;
  remove: () => Promise<unknown>;
}

export function ItemActions({ item, open }: { item: Item; open: ReturnType<typeof useDialog>[1] }) {
  const edit = () => open((close) => <EditItem item={item} onClose={close} />);
  const remove = () =>
    open((close) => (
      <ActionDialog danger title={`Delete this ${item.noun}?`} verb="Delete" act={item.remove} onClose={close}>
        <strong class="wraps">{item.name}</strong>
        <p>{item.loss} This cannot be undone.</p>
      </ActionDialog>
    ));
  return (
    <>
      <Button small kind="quiet" icon={Pencil} title={`Edit ${item.name}`} onClick={edit} />
      <Button small kind="quiet" icon={Trash2} title={`Delete ${item.name}`} onClick={remove} />
    </>
  );
}

function EditItem({ item, onClose }: { item: Item; onClose: () => void }) {
  const { all, named } = useProjects();
  const current = named(item.project);
  const mayMove = current?.role === "owner" || current?.kind === "library";
  const places = item.noun === "file" ? all.filter(mayEdit) : workplaces(all);
  const [name, setName] = useState(item.name);
  const [tags, setTags] = useState(item.tags?.join(", ") ?? "");
  const [project, setProject] = useState(item.project);
  const [withFiles, setWithFiles] = useState(false);
  const moves = project !== item.project;
  const files = useRunFiles(item.run).data ?? [];
  const leftBehind = moves ? files.filter((file) => file.project !== project && file.project !== "library") : [];
  const save = () =>
    item.save({
      name,
      project: moves ? project : undefined,
      with_files: withFiles && leftBehind.length > 0,
      tags: item.tags && tags.split(",").flatMap((tag) => tag.trim() || []),
    });
  return (
    <ActionDialog title={`Edit this ${item.noun}`} verb="Save" act={save} onClose={onClose}>
      <TextField label="Name" required value={name} onChange={setName} />
      {item.tags && <TextField label="Tags" hint="Separate them with commas." value={tags} onChange={setTags} />}
      {places.length > 1 && (
        <Select
          label="Project"
          hint={mayMove ? "Everyone in the project can see it." : "Only an owner of the project can move it out."}
          disabled={!mayMove}
          value={project}
          onChange={setProject}
          options={projectOptions(places)}
        />
      )}
      {leftBehind.length > 0 && (
        <Checkbox
          label="Take its files along"
          hint={`Copies ${fileNames(leftBehind)} into the project. Without them, its members can read the results, but cannot repeat the run or download its h5ad file.`}
          disabled={leftBehind.some(({ usable }) => !usable)}
          value={withFiles}
          onChange={setWithFiles}
        />
      )}
    </ActionDialog>
  );
}

interface EntryProps {
  href: string;
  name: string;
  tags?: string[];
  onTag?: (tag: string) => void;
  children?: ComponentChildren;
}

/** The first cell of a row: the name, then its details and tags. */
export function Entry({ href, name, tags, onTag, children }: EntryProps) {
  return (
    <div class="entry">
      <a href={href}>{name}</a>
      <div class="row small muted">
        {children}
        {tags?.map((tag) => (
          <button key={tag} type="button" class="badge tag" title={`Search for ${tag}`} onClick={() => onTag?.(tag)}>
            {tag}
          </button>
        ))}
      </div>
    </div>
  );
}

export function SearchBox(props: { label: string; value: string; onChange: (text: string) => void }) {
  return (
    <label class="search-box">
      <Search aria-hidden />
      <input
        class="input"
        type="search"
        maxLength={200}
        aria-label={props.label}
        placeholder="Search names and tags"
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

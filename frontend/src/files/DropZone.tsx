import { Upload } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { TextButton } from "~/ui/Button";
import { toast } from "~/ui/toast";
import "./files.css";

const withPath = (file: File, path: string) => new File([file], path, { lastModified: file.lastModified });

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [withPath(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

interface Props {
  onFiles: (files: File[]) => void;
  large?: boolean;
  children: ComponentChildren;
}

/** Takes files and folders dropped anywhere on the page, where a near miss would open the file in the browser. */
export function DropZone({ onFiles, large, children }: Props) {
  const [over, setOver] = useState(false);
  const folder = useRef<HTMLInputElement>(null);
  const latest = useRef(onFiles);
  latest.current = onFiles;
  const give = (files: File[]) => (files.length > 0 ? latest.current(files) : toast("That folder holds no files."));

  useEffect(() => {
    const listening = new AbortController();
    function handle(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") droppedFiles(event.dataTransfer).then(give, () => toast("That could not be opened."));
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle, listening);
    return () => listening.abort();
  }, []);

  function chosen({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    give([...(input.files ?? [])].map((file) => withPath(file, file.webkitRelativePath || file.name)));
    input.value = "";
  }
  return (
    <div class={`file-drop drop-zone${large ? " large" : ""}${over ? " over" : ""}`}>
      <input type="file" multiple aria-label="Choose files" title="" onChange={chosen} />
      <input ref={folder} type="file" hidden onChange={chosen} {...{ webkitdirectory: true }} />
      <Upload aria-hidden />
      {children}
      <TextButton onClick={() => folder.current?.click()}>Choose a folder</TextButton>
    </div>
  );
}

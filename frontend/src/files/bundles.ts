/** Some inputs are several files, which go up as one archive. A file from a folder has its path as its name. */

export interface Bundle<F> {
  name: string;
  files: F[];
}

const TENX = /^(.*?)(matrix\.mtx|features\.tsv|genes\.tsv|barcodes\.tsv)(\.gz)?$/i;
const ONE_SAMPLE = /(quant(\.genes)?\.sf|\.genes\.results|abundance\.tsv|ReadsPerGene\.out\.tab)(\.gz)?$/i;
const HIDDEN = /(^|\/)(\.|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/;
/** A folder with more files than a run has inputs is taken to hold one file for each sample. */
const MOST_INPUTS = 9;

const folderOf = (path: string) => (path.includes("/") ? (path.split("/")[0] as string) : "");

function groups<F>(files: F[], keyOf: (file: F) => string | undefined): [string, F[]][] {
  const found = new Map<string, F[]>();
  for (const file of files) {
    const key = keyOf(file);
    if (key !== undefined) found.set(key, [...(found.get(key) ?? []), file]);
  }
  return [...found];
}

export function bundles<F extends { name: string }>(given: readonly F[]): Bundle<F>[] {
  let left = given.filter((file) => !(folderOf(file.name) && HIDDEN.test(file.name)));
  const made: Bundle<F>[] = [];
  function take(name: string, files: F[], without = files) {
    made.push({ name: `${name}.zip`, files });
    left = left.filter((file) => !without.includes(file));
  }
  for (const [start, files] of groups(left, (file) => TENX.exec(file.name)?.[1])) {
    const name = start.replace(/[/_.-]+$/, "").replaceAll("/", "_") || "10x matrix";
    if (files.length > 1 && files.some((file) => /\.mtx(\.gz)?$/i.test(file.name))) take(name, files);
  }
  for (const [folder, files] of groups(left, (file) => folderOf(file.name))) {
    const samples = files.filter((file) => ONE_SAMPLE.test(file.name));
    // Beside each result, a quantifier writes logs and indexes in the sample's own folder.
    const logs = files.filter((file) => file.name.split("/").length > 2);
    if (samples.length > 1) take(folder || "samples", samples, [...samples, ...logs]);
    else if (folder && files.length > MOST_INPUTS) take(folder, files);
  }
  return [...made, ...left.map((file) => ({ name: file.name.split("/").at(-1) as string, files: [file] }))];
}

export async function pack({ name, files }: Bundle<File>): Promise<File> {
  if (files.length === 1) return new File(files, name);
  const { downloadZip } = await import("client-zip");
  return new File([await downloadZip(files).blob()], name);
}

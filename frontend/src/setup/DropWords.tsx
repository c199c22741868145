/** What an empty drop zone says. */
export function DropWords() {
  return (
    <>
      <strong>Drop your expression matrix here</strong>
      <p>
        Or click to choose it, with any other files that you have. A table of differential expression or a list of genes
        will do too. Text, Excel, GEO, 10x, h5ad and loom are read as they come, compressed or not.
      </p>
    </>
  );
}

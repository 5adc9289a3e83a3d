/** Long enough for any browser to have begun reading the file. */
const URL_LIFETIME_MS = 60_000;

export function download(file: File): void {
  const link = document.createElement('a');
  link.download = file.name;
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}

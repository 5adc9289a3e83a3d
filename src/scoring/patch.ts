const PATCH_START = /^(diff --git |--- \S.*\n\+\+\+ )/m;
const PATCH_LINE = /^([ +\-@\\]|$|diff |index |(new|deleted|old) (file )?mode |(dis)?similarity |rename |copy )/;

/** The first unified diff in a reply, fenced or not, ending in the line break that `git apply` needs. Empty if none. */
export function extractPatch(reply: string): string {
  const start = reply.search(PATCH_START);
  if (start < 0) return '';
  const lines = reply.slice(start).split('\n');
  const end = lines.findIndex((line) => !PATCH_LINE.test(line));
  const patch = end < 0 ? lines : lines.slice(0, end);
  return `${patch.slice(0, patch.findLastIndex(Boolean) + 1).join('\n')}\n`;
}

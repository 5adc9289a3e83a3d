// Writes src/scoring/ifeval/tables from NLTK's punkt_tab/english folder and langdetect 1.0.9's package folder.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TABLES = join(import.meta.dirname, '../src/scoring/ifeval/tables');

const readLines = (...path) =>
  readFileSync(join(...path), 'utf8')
    .split('\n')
    .filter(Boolean);

/** Of the six flags that Punkt keeps for a word, its decisions need only three lists. */
function punktLines(folder) {
  const [UPPER, UPPER_INSIDE, LOWER, LOWER_AT_START] = [0b1110, 0b100, 0b1110000, 0b10000];
  const contexts = readLines(folder, 'ortho_context.tab').map((line) => line.split('\t'));
  const wordsWhere = (holds) => contexts.filter(([, flags]) => holds(Number(flags))).map(([word]) => word);
  const lists = [
    readLines(folder, 'abbrev_types.txt'),
    readLines(folder, 'collocations.tab').map((pair) => pair.replace('\t', ' ')),
    readLines(folder, 'sent_starters.txt'),
    wordsWhere((flags) => flags & LOWER && !(flags & UPPER_INSIDE)),
    wordsWhere((flags) => flags & LOWER && flags & UPPER_INSIDE),
    wordsWhere((flags) => flags & LOWER_AT_START && !(flags & UPPER)),
  ];
  return lists.map((words) => words.sort().join('\t'));
}

function hanClasses(folder) {
  return readLines(folder, 'utils/messages.properties')
    .filter((line) => line.startsWith('NGram.KANJI'))
    .map((line) => JSON.parse(`"${line.split('=')[1].trim()}"`));
}

/** src/scoring/ifeval/language-profiles.ts describes the format. */
function languageLines(folder) {
  const profiles = readdirSync(join(folder, 'profiles'))
    .sort()
    .map((name) => JSON.parse(readFileSync(join(folder, 'profiles', name), 'utf8')));
  const byPrefix = new Map();
  for (const [index, profile] of profiles.entries()) {
    const languageMark = String.fromCharCode('A'.charCodeAt(0) + index);
    for (const [gram, count] of Object.entries(profile.freq)) {
      const [prefix, last] = [gram.slice(0, -1), gram.at(-1)];
      const endings = byPrefix.get(prefix) ?? {};
      endings[last] = (endings[last] ?? last) + languageMark + count;
      byPrefix.set(prefix, endings);
    }
  }
  const languages = profiles.map(({ name, n_words }) => [name, ...n_words].join(','));
  const gramLines = [...byPrefix].map(([prefix, endings]) => [prefix, ...Object.values(endings).sort()].join('\t'));
  return [languages.join(' '), hanClasses(folder).join(' '), ...gramLines.sort()];
}

const [punktFolder, langdetectFolder] = process.argv.slice(2);
if (!langdetectFolder) throw new Error('Usage: node scripts/make-ifeval-tables.mjs PUNKT_FOLDER LANGDETECT_FOLDER');
writeFileSync(join(TABLES, 'punkt.txt'), punktLines(punktFolder).join('\n') + '\n');
writeFileSync(join(TABLES, 'languages.txt'), languageLines(langdetectFolder).join('\n') + '\n');

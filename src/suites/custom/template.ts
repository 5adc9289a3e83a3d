import { UserError } from '../../core/errors';
import { cellText } from './cells';
import { type Columns, passageColumn } from './columns';
import { columnKey, type Table, type TableRow } from './table';

export interface Template {
  /** Whether the prompt lists the options, so that their letters are scored in place of their text. */
  lettered: boolean;
  write(row: TableRow, optionList: string): string;
}

/** `{name}`, or a doubled brace, which stands for a single one. */
const FIELD = /\{\{|\}\}|\{([^{}\n]+)\}/g;
const OPTION_LIST = Symbol('the options with their letters');

export function defaultTemplate(table: Pick<Table, 'columns'>, columns: Columns): string {
  const instruction =
    columns.options.length === 0 ? 'Reply with the answer alone, in as few words as you can.\n\n' : '';
  const passage = passageColumn(table.columns);
  const hasPassage = passage !== undefined && passage !== columns.question && passage !== columns.answer;
  return `${instruction}${hasPassage ? `{${passage}}\n` : ''}Question: {question}\nAnswer:`;
}

export function parseTemplate(template: string, table: Table, columns: Columns): Template {
  const fields = new Map<string, string | typeof OPTION_LIST>();
  for (const [, name] of template.matchAll(FIELD)) {
    if (name !== undefined) fields.set(name, fieldNamed(name, table, columns));
  }
  if (fields.size === 0) {
    throw new UserError('The prompt is the same for every row. Put {question} in it, with single braces.');
  }
  return {
    lettered: [...fields.values()].includes(OPTION_LIST),
    write: (row, optionList) =>
      template
        .replace(FIELD, (braces, name: string) => {
          const field = fields.get(name);
          if (field === undefined) return braces[0];
          return field === OPTION_LIST ? optionList : cellText(table, row, field);
        })
        .trimStart(),
  };
}

function fieldNamed(name: string, table: Table, columns: Columns): string | typeof OPTION_LIST {
  const key = columnKey(name);
  if (key === 'question') return columns.question;
  if (key === 'choices' && columns.options.length > 0) return OPTION_LIST;
  const column = table.columns.find((each) => each === name) ?? table.columns.find((each) => columnKey(each) === key);
  if (column === columns.answer) {
    throw new UserError(`The prompt holds {${name}}, which gives the answer away. End the prompt before it.`);
  }
  if (column !== undefined) return column;
  throw new UserError(
    `The prompt holds {${name}}, but ${table.name} has no such column. Choose from: ${table.columns.join(', ')}. ` +
      'For a brace itself, write two.',
  );
}

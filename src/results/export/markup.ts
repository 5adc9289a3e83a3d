import { printable } from '../format';

/** Text for HTML or SVG, inside an element or a quoted attribute. Line breaks and tabs stay. */
export function escapeMarkup(text: string): string {
  return text.replace(/[^\n\t]+/g, printable).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const COPIED_STYLES = [
  'fill',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'opacity',
  'font-family',
  'font-size',
  'font-weight',
];

/** The drawing as a file that needs none of the page's style sheets. */
export function svgFile(svg: SVGSVGElement, title: string): File {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll('*')];
  for (const [index, original] of [svg, ...svg.querySelectorAll('*')].entries()) {
    const style = getComputedStyle(original);
    copies[index].removeAttribute('class');
    copies[index].removeAttribute('style');
    for (const name of COPIED_STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
  }
  // Names come from files, and XML cannot hold control characters.
  const text = new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, ' ');
  return new File([text], `${title.replace(/[^\p{L}\p{N}.]+/gu, '-')}.svg`, { type: 'image/svg+xml' });
}

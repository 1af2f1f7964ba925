// Sorts and searches the table of students.
const body = document.querySelector('tbody');
const rows = [...body.rows];
const headings = [...document.querySelectorAll('thead th')];
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {string} text */
const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** A cell with no number comes before any that has one.
 * @param {string} text */
const numberIn = (text) => Number(/^[\d.]+/.exec(text)?.[0] ?? -1);

document.getElementById('search').addEventListener('input', ({ target }) => {
  const wanted = plain(target.value.trim());
  for (const row of rows) row.hidden = ![...row.cells].some((cell) => plain(cell.textContent).includes(wanted));
  document.getElementById('count').textContent =
    wanted && `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
});

for (const [column, heading] of headings.entries()) {
  heading.addEventListener('click', () => {
    const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
    for (const other of headings) other.removeAttribute('aria-sort');
    heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
    const keyed = rows.map((row) => [row.cells[column].textContent.trim(), row]);
    const isNumber = heading.classList.contains('number');
    keyed.sort(([a], [b]) => sign * (isNumber ? numberIn(a) - numberIn(b) : collator.compare(a, b)));
    for (const [, row] of keyed) body.append(row);
  });
}

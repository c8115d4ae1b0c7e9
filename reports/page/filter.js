const form = document.getElementById("filter");
if (form) {
  const rows = [...document.querySelectorAll("tr[data-result]")].map((row) => ({
    row,
    text: row.textContent.toLowerCase(),
  }));
  const { words, result, shown } = form.elements;
  const applyFilter = () => {
    const wanted = words.value.toLowerCase().split(/\s+/);
    for (const { row, text } of rows) {
      const hasResult = result.value === "" || row.dataset.result === result.value;
      row.hidden = !(hasResult && wanted.every((word) => text.includes(word)));
    }
    shown.value = `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length}`;
  };
  form.addEventListener("input", applyFilter);
  form.addEventListener("submit", (event) => event.preventDefault());
  applyFilter();
}

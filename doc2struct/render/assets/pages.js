// Shows a PDF's pages, with a numbered box for each item.

function boxElement(item, page) {
  const [x0, y0, x1, y1] = item.bbox;
  const percent = (length, whole) => `${(100 * length) / whole}%`;
  const box = element("div", "box", element("span", "", String(item.id)));
  box.dataset.type = item.type;
  Object.assign(box.style, {
    left: percent(x0, page.width),
    top: percent(y0, page.height),
    width: percent(x1 - x0, page.width),
    height: percent(y1 - y0, page.height),
  });
  return box;
}

function pagesOriginal(pane, { pages }, items, onPick) {
  const area = (index) => {
    const [x0, y0, x1, y1] = items[index].bbox;
    return (x1 - x0) * (y1 - y0);
  };
  const boxed = [...items.keys()].filter((index) => items[index].bbox);
  const onPage = Map.groupBy(boxed, (index) => items[index].page);
  const boxes = new Map();
  const unfilled = new Map();
  const sheets = new Map();

  // A page gets its image and boxes only when it comes near.
  function fill(sheet) {
    const page = unfilled.get(sheet);
    if (!unfilled.delete(sheet)) return;
    if (page.url) sheet.style.backgroundImage = `url(${page.url})`;
    const largestFirst = (onPage.get(page.number) ?? []).sort((one, other) => area(other) - area(one));
    for (const index of largestFirst) {
      boxes.set(index, sheet.appendChild(boxElement(items[index], page)));
      boxes.get(index).onclick = () => onPick(index);
    }
  }

  const observer = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && fill(entry.target)),
    { root: pane, rootMargin: "100%" },
  );
  const stack = pane.appendChild(element("div", "pages"));
  for (const page of pages) {
    const sheet = element("div", "page");
    sheet.style.aspectRatio = `${page.width} / ${page.height}`;
    stack.append(element("div", "page-number", `Page ${page.number}`), sheet);
    sheets.set(page.number, sheet);
    unfilled.set(sheet, page);
    observer.observe(sheet);
  }

  function show(index, scroll) {
    const { page } = items[index];
    stack.querySelector(".selected")?.classList.remove("selected");
    if (!sheets.has(page)) return `Page ${page} was not drawn: see --max-pages`;
    fill(sheets.get(page));
    const target = boxes.get(index) ?? sheets.get(page);
    target.classList.add("selected");
    if (scroll) target.scrollIntoView({ block: "center", inline: "nearest" });
    return `page ${page}`;
  }

  return { show, restyle: (zoom) => stack.style.setProperty("--zoom", zoom) };
}


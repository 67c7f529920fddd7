"""A page's links, and the form fields, notes and stamps that put text on it."""

from doc2struct._fast.pdf.syntax import Reference
from doc2struct.adapters.pdf.file import Dictionary, PdfFile
from doc2struct.adapters.pdf.geometry import Box, bounds, moved

HIDDEN, NO_VIEW = 1 << 1, 1 << 5  # an annotation's flags
_WRITING = ("Widget", "FreeText", "Stamp", "Watermark")


class Annotations:
    """Gathers the annotations' appearances as forms, with a content stream that draws them."""

    def __init__(self, file: PdfFile, page: Dictionary) -> None:
        self._file = file
        self.links: list[tuple[Box, str]] = []  # boxed in the page's user space
        self.content = bytearray()
        self._forms: dict[str, Reference] = {}
        self.lack_appearance = False  # some text is left for the viewer to typeset
        for annotation in map(file.dictionary, file.items(page.get("Annots"))):
            kind = annotation.get("Subtype")
            if kind == "Link":
                self._add_link(annotation)
            elif kind in _WRITING and self._is_shown(annotation):
                self._add_writing(annotation)

    @property
    def resources(self) -> Dictionary:
        """Those that `content` needs."""
        fonts = self._file.dictionary(self._fields.get("DR")).get("Font")
        return {"XObject": self._forms, "Font": fonts}

    @property
    def _fields(self) -> Dictionary:
        return self._file.dictionary(self._file.catalog.get("AcroForm"))

    def _add_link(self, link: Dictionary) -> None:
        file = self._file
        action = file.dictionary(link["A"]) if "A" in link else {}
        target = file.text(action["URI"]).strip("\0 ") if "URI" in action else ""
        if not target and ("Dest" in link or action.get("S") == "GoTo"):
            target = "#"
        if target and (box := file.box(link.get("Rect"))):
            self.links.append((box, target))

    def _is_shown(self, annotation: Dictionary) -> bool:
        flags, group = int(self._file.number(annotation.get("F"))), annotation.get("OC")
        return not flags & (HIDDEN | NO_VIEW) and not self._file.is_switched_off(group)

    def _add_writing(self, annotation: Dictionary) -> None:
        file = self._file
        form = file.dictionary(annotation.get("AP")).get("N")
        if "BBox" not in file.dictionary(form):  # one form for each state, as of a tick box
            form = file.dictionary(form).get(file.name(annotation.get("AS")))
        if self._has_value(annotation) and (form is None or self._is_stale(annotation)):
            self.lack_appearance = True
        entries, place = file.dictionary(form), file.box(annotation.get("Rect"))
        box = file.box(entries.get("BBox"))
        if type(form) is not Reference or not (box and place):
            return
        if len(matrix := file.numbers(entries.get("Matrix"))) == 6:
            box = bounds(moved(matrix, x, y) for x in box[::2] for y in box[1::2])
        if box[0] < box[2] and box[1] < box[3]:
            across, up = ((place[at + 2] - place[at]) / (box[at + 2] - box[at]) for at in (0, 1))
            x, y = place[0] - box[0] * across, place[1] - box[1] * up
            self.content += b"q %f 0 0 %f %f %f cm /%d Do Q\n" % (across, up, x, y, form.number)
            self._forms[str(form.number)] = form

    def _has_value(self, annotation: Dictionary) -> bool:
        file = self._file
        if annotation["Subtype"] == "FreeText":
            return bool(file.get(annotation.get("Contents")))
        value = file.get(annotation.get("V", file.dictionary(annotation.get("Parent")).get("V")))
        return bool(value) and type(value) in (bytes, list)

    def _is_stale(self, annotation: Dictionary) -> bool:
        """Programs that fill a form often set its values and leave the old appearances."""
        return (
            annotation["Subtype"] == "Widget"
            and self._file.get(self._fields.get("NeedAppearances")) is True
        )

"""Building the XML of an exported map or tileset."""

from collections.abc import Iterable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tui_editor.core.tiled.schema import Property


def add_element(parent: Element, tag: str, **attributes: object) -> Element:
    texts = {name: str(value) for name, value in attributes.items()}
    return ElementTree.SubElement(parent, tag, texts)


def add_properties(parent: Element, entries: Iterable[Property]) -> None:
    holder = Element("properties")
    parent.insert(0, holder)
    for entry in entries:
        _fill(add_element(holder, "property", name=entry.name), entry)


def _fill(element: Element, entry: Property) -> None:
    element.set("type", entry.type)
    if entry.propertytype:
        element.set("propertytype", entry.propertytype)
    if entry.type == "list":
        for item in entry.items:
            _fill(add_element(element, "item"), item)
    elif entry.type != "class":
        element.set("value", str(entry.value).lower() if entry.type == "bool" else str(entry.value))
    elif entry.properties:
        add_properties(element, entry.properties)


def xml_bytes(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, "unicode")  # far quicker than having it encode each part
    return f"<?xml version='1.0' encoding='UTF-8'?>\n{text}\n".encode(errors="xmlcharrefreplace")

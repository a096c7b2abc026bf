"""Bring the `.ts` files up to date with every `tr` in the source, and compile them."""

import ast
import shutil
import subprocess
from xml.etree import ElementTree

from dev import ROOT

CONTEXT = "AnomalyToolbox"
LANGUAGES = {"vi": "vi_VN", "zh": "zh_CN"}


def sources():
    """Every translatable text, sorted."""
    calls = (
        node
        for folder in ("algorithms", "anomaly_provider", "api", "engine")
        for file in sorted((ROOT / folder).rglob("*.py"))
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr"
    )
    return sorted({ast.literal_eval(call.args[0]) for call in calls})


def path_of(language):
    return ROOT / "i18n" / f"anomaly_{language}.ts"


def load(language):
    messages = ElementTree.parse(path_of(language)).iter("message")
    return {message.findtext("source"): message.findtext("translation") for message in messages}


def save(language, known):
    document = ElementTree.Element("TS", version="2.1", language=LANGUAGES[language])
    context = ElementTree.SubElement(document, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for text in sources():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        ElementTree.SubElement(
            message, "translation", {} if known.get(text) else {"type": "unfinished"}
        ).text = known.get(text)
    ElementTree.indent(document, "")
    path_of(language).write_bytes(ElementTree.tostring(document, "utf-8", xml_declaration=True) + b"\n")


def main():
    for language in LANGUAGES:
        save(language, load(language))
        subprocess.run(
            [shutil.which("lrelease", path="/usr/lib/qt5/bin") or "lrelease", "-silent", path_of(language)], check=True
        )


if __name__ == "__main__":
    main()

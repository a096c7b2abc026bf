"""The values of a tool's plain parameters."""

from __future__ import annotations

import re
from typing import Any

from qgis.core import QgsProcessingAlgorithm, QgsProcessingContext

from ...engine.messages import ToolError, tr


def is_given(value: Any) -> bool:
    return not (value is None or (isinstance(value, (str, list)) and not value) or str(value) == "NULL")


class Settings:
    """`values` holds the parameters as the caller gave them."""

    def __init__(self, tool: QgsProcessingAlgorithm, values: dict[str, Any], context: QgsProcessingContext) -> None:
        self.tool, self.values, self.context = tool, values, context

    def has(self, name: str) -> bool:
        """Whether the tool has such a parameter."""
        return self.tool.parameterDefinition(name) is not None

    def given(self, name: str) -> bool:
        return is_given(self.values.get(name))

    def label(self, name: str) -> str:
        return self.tool.parameterDefinition(name).description()

    def integer(self, name: str) -> int:
        return self.tool.parameterAsInt(self.values, name, self.context)

    def number(self, name: str) -> float:
        return self.tool.parameterAsDouble(self.values, name, self.context)

    def optional_number(self, name: str) -> float | None:
        return self.number(name) if self.given(name) else None

    def boolean(self, name: str) -> bool:
        return self.tool.parameterAsBoolean(self.values, name, self.context)

    def string(self, name: str) -> str:
        return self.tool.parameterAsString(self.values, name, self.context)

    def path(self, name: str) -> str:
        return self.tool.parameterAsFile(self.values, name, self.context)

    def choice(self, name: str) -> str:
        """The engine's key for the chosen option."""
        keys = self.tool.parameterDefinition(name).metadata()["keys"]
        return keys[self.tool.parameterAsEnum(self.values, name, self.context)]

    def band(self, name: str = "BAND") -> int:
        return max(self.integer(name), 1)

    def bands(self, name: str = "BANDS") -> list[int]:
        return self.tool.parameterAsInts(self.values, name, self.context) if self.given(name) else []

    def fields(self, name: str) -> list[str]:
        read = getattr(self.tool, "parameterAsStrings", None) or self.tool.parameterAsFields  # renamed in QGIS 3.32
        return [field for field in read(self.values, name, self.context) if field]

    def entries(self, name: str, separator: str, form: str, example: str) -> list[re.Match[str]]:
        """The parts of a text between matches of `separator`, each matched with `form`."""
        matches = []
        for entry in filter(None, map(str.strip, re.split(separator, self.string(name)))):
            if not (match := re.fullmatch(form, entry)):
                text = tr("Cannot understand {entry}. Write it like this: {example}")
                raise ToolError(text.format(entry=repr(entry), example=example))
            matches.append(match)
        return matches

    def plain_value(self, name: str) -> Any:
        """Of a choice, number, band, field or switch; None for any other kind."""
        definition: Any = self.tool.parameterDefinition(name)
        if definition.type() == "number" and definition.dataType() == definition.Type.Integer:
            return self.integer(name)
        if definition.type() == "number":
            return self.optional_number(name) if definition.defaultValue() is None else self.number(name)
        if definition.type() == "band":
            return self.bands(name) if definition.allowMultiple() else self.band(name)
        read = {"enum": self.choice, "field": self.fields, "boolean": self.boolean}.get(definition.type())
        return read(name) if read else None

    def summary(self) -> dict[str, str]:
        """The tool and its plain settings, for an output's metadata. Sources are left out: they can hold passwords."""
        values = {each.name(): self.plain_value(each.name()) for each in self.tool.parameterDefinitions()}
        plain = {name: str(value) for name, value in values.items() if value is not None}
        return {"TOOL": f"anomaly:{self.tool.name()}", **plain}

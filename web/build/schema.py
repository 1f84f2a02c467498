"""Print the protocol as one JSON Schema, from which the client's types are made."""

import json

import msgspec

from ninthbox import protocol
from ninthbox_rules.commands import COMMANDS

MESSAGES = [
    shape
    for shape in vars(protocol).values()
    if isinstance(shape, type) and shape.__module__ == protocol.__name__
]

references, shapes = msgspec.json.schema_components(MESSAGES)
for shape in shapes.values():
    # The server sends every field that has a default. Only the unset ones are left out.
    defaulted = [name for name, field in shape.get("properties", {}).items() if "default" in field]
    shape["required"] = [*shape.get("required", []), *defaulted]

arguments = {}
for name, command in sorted(COMMANDS.items()):
    _, own = msgspec.json.schema_components([command.shape])
    arguments[name] = own.pop(command.shape.__name__)
    del arguments[name]["title"]
    arguments[name]["x-subjects"] = [subject.name for subject in command.subjects]
    shapes = own | shapes
shapes["Commands"] = {"type": "object", "properties": arguments, "required": list(arguments)}

everything = [*references, {"$ref": "#/$defs/Commands"}]
print(json.dumps({"title": "Message", "anyOf": everything, "$defs": shapes}))

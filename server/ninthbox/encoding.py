"""The one JSON encoder, for all that is stored or sent."""

import msgspec

encode = msgspec.json.Encoder().encode

"""Text without what people leave out when they type a search: case, accents and punctuation."""

import re
import unicodedata
from itertools import chain

APOSTROPHES = "'`‘’ʻʼ׳"
ARABIC_STRETCH = "\u0640"
# Letters that Unicode does not take apart, and what is typed in their place.
LETTERS = {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ı": "i", "ŋ": "n", "ґ": "г"}
LETTERS |= {"ٱ": "ا", "ة": "ه", "ى": "ي", "ی": "ي", "ک": "ك"}
# The combining classes of marks that are always typed: the voicing of kana, and the vowels and
# tones of South and South-East Asia.
SPELLING_MARKS = {0, 8, 9, *range(84, 133)}
# Such as ø and ł, which are an o and an l “with stroke”.
DECORATED = re.compile(r"LATIN SMALL LETTER (\w) WITH ")
KATAKANA, FROM_HIRAGANA = range(0x30A1, 0x30F7), 0x60
BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
# The alphabets, punctuation and kana; and the selectors that follow emoji.
BLOCKS = (range(0x3100), range(0xFE00, 0xFF00))


def _as_typed(character: str) -> str:
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    if (
        character in APOSTROPHES + ARABIC_STRETCH
        or category == "Cf"
        or name.startswith("VARIATION SELECTOR")
        or unicodedata.combining(character) not in SPELLING_MARKS
    ):
        return ""
    if category.startswith("P"):
        return " "
    if category == "Nd":
        return str(unicodedata.digit(character))
    if ord(character) in KATAKANA:
        return chr(ord(character) - FROM_HIRAGANA)
    decorated = DECORATED.match(name)
    return decorated[1].lower() if decorated else LETTERS.get(character, character)


AS_TYPED = {code: _as_typed(chr(code)) or None for code in chain(*BLOCKS)}


def _respell(run: re.Match[str]) -> str:
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", run[0]).casefold())
    return unicodedata.normalize("NFC", apart.translate(AS_TYPED))


def respelt(text: str) -> str:
    """The plainest spelling, with spaces in place of punctuation."""
    # Python translates ASCII many times faster, and most text is nothing else but for its quotes.
    unquoted = text.replace("“", " ").replace("”", " ")
    return BEYOND_ASCII.sub(_respell, unquoted).casefold().translate(AS_TYPED)


def plain(text: str) -> str:
    """The text's words in their plainest spelling, with one space between them."""
    return " ".join(respelt(text).split())

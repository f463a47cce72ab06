"""Which key of a US keyboard a letter of another script is on, so that hotkeys work in any layout."""

import unicodedata

_US = "qwertyuiop[]asdfghjkl;'zxcvbnm,./`"
#: The standard layout of each script, key by key as above. A space is a key with no letter.
_LAYOUTS = (
    "йцукенгшщзхъфывапролджэячсмитьбю ё",  # Russian
    "           ї і        є",  # where Ukrainian differs
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ",  # Greek
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",  # Hebrew
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ",  # Korean, two-set
)
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
_KEYS = {
    letter: key for layout in _LAYOUTS for letter, key in zip(layout, _US, strict=False) if letter != " "
}
_KEYS |= dict(zip("ㅃㅉㄸㄲㅆㅒㅖ", "QWERTOP", strict=True))


def is_other_script(key: str) -> bool:
    return len(key) == 1 and key.isalpha() and not unicodedata.name(key, "").startswith("LATIN")


def shifted(key: str) -> str:
    return _SHIFTED.get(key, key.upper())


def latin_key(letter: str) -> str | None:
    """None if the letter alone does not tell, as with a Korean syllable."""
    if letter in _KEYS:
        return _KEYS[letter]
    return shifted(_KEYS[letter.lower()]) if letter.lower() in _KEYS else None

"""What a natural can look for, other than a total: doubles, two sixes, or an exact match."""

import re

from generator.content.dice.notation import parse_face

_OTHER_WORDS = {"snake eyes": "two 1s", "boxcars": "two 6s", "a pair": "double", "pair": "double", "pairs": "double"}
_HOW_MANY = {"a": 1, "an": 1, "any": 1, "double": 2, "multiple": 2, "a pair of": 2, "triple": 3, "all": 0, "both": 0}
_MATCH = re.compile(r"=|(?:an? )?(?:exact|exactly|equals?|match(?:es)?)(?: match| to)?(?: the| your)?(?: [^\W\d]+)?")


class Faces(str):
    """The faces that a natural looks for. As a string, it is the words that were typed."""

    least = 1  # dice that show the face; 0 for all of them
    face: int | None = None  # any, so long as they are alike
    is_match = False  # the roll equals the number that it is compared with


def parse_faces(text: str) -> Faces | None:
    """Return the faces that text such as "doubles" or "two 6s" asks for, or None if it is no such text."""
    faces = Faces(text)
    words = " ".join(text.lower().replace("-", " ").split())
    words = re.sub(r"^(?:natural|at least|any(?= doub| trip)) | or more", "", _OTHER_WORDS.get(words, words))
    many, _, last = words.rpartition(" ")
    listed = [parse_face(face) for face in re.split(r" ?(?:[,&+]| and | ) ?", words)]
    if _MATCH.fullmatch(words):
        faces.is_match = True
    elif words.removesuffix("s") in ("double", "triple"):
        faces.least = _HOW_MANY[words.removesuffix("s")]
    elif len(listed) > 1 and listed[0] and len(set(listed)) == 1 and not last.endswith("s"):  # 6, 6
        faces.least, faces.face = len(listed), listed[0]
    elif parse_face(last) and (many in _HOW_MANY or (parse_face(many) and not last.isdecimal())):
        faces.least = _HOW_MANY.get(many, parse_face(many) or 0)
        faces.face = parse_face(last)
    else:
        return None
    return faces

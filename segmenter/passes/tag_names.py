"""From the numbers that a tagger gives to the tags that users see, and back."""

from collections.abc import Collection, Sequence

from segmenter.errors import InputError, ModelError
from segmenter.files.tag_sets import TAGSETS, complete
from segmenter.model import Model
from segmenter.model.chains import FIRST_NAME, NAME_PLACES, NO_NAME

# The proper names, by their part of speech. Finer tags, such as HanLP's `nrf`, start with these.
PROPER_KINDS = {"nr": "PER", "ns": "LOC", "nt": "ORG"}
COMMON_NOUN = "n"
AS_NOUNS = ("vn", "an")


def name_kinds(model: Model) -> tuple[str, ...]:
    """The labels that `entities` gives."""
    model.chain("names")  # Which says so if there is none.
    section = model.sections["names"]
    if section.version == 1:
        return tuple(PROPER_KINDS.values())
    return tuple(label[2:] for label in section.facts["labels"][FIRST_NAME::NAME_PLACES])


def are_proper(kinds: Sequence[str]) -> bool:
    return list(kinds) == list(PROPER_KINDS.values())


def users_name_labels(model: Model, user_tags: tuple[str, ...]) -> bytes:
    """By the number of a user's tag: the kind of name that it makes a word, or none."""
    kinds = name_kinds(model)
    labels = {kind: FIRST_NAME + NAME_PLACES * number for number, kind in enumerate(kinds)}
    labels |= {tag: labels[kind] for tag, kind in PROPER_KINDS.items() if kind in labels}
    if model.sections["names"].version == 1:
        return bytes([0, *(labels.get(tag, 0) for tag in user_tags)])
    other = NO_NAME if are_proper(kinds) else 0
    finer = (labels.get(tag[:2], other) if tag[:2] in PROPER_KINDS else other for tag in user_tags)
    return bytes([0, *map(labels.get, user_tags, finer)])


def _takes_in(wanted: str, tag: str, universal: str) -> bool:
    is_noun = wanted == COMMON_NOUN and tag in AS_NOUNS
    return wanted in (tag, universal) or (wanted.islower() and tag.startswith(wanted)) or is_noun


class TagNames:
    """The model's labels, and then the tags of the user's words."""

    def __init__(self, model: Model, user_tags: tuple[str, ...]) -> None:
        model.chain("tags")  # Which says so if there is none.
        own = [label.partition(" ")[::2] for label in model.sections["tags"].facts["labels"]]
        # Of several labels with one tag, the first. Label 0 fixes nothing.
        number_of = {tag: number for number, (tag, _) in reversed([*enumerate(own)][1:])}
        users = [
            own[number_of[tag]] if tag in number_of else complete((tag, "")) for tag in user_tags
        ]
        self._name = model.name
        self.is_universal = any(universal for _, universal in own[1:])
        self._tags = tuple(tag for tag, _ in own + users)
        self._universal = tuple(universal or "X" for _, universal in own + users)
        self.user_labels = bytes([0, *(number_of.get(tag, 0) for tag in user_tags)])
        self.name_labels = self.common_labels = b""
        if "names" in model.sections and are_proper(name_kinds(model)):
            alone = (bytes([number_of.get(tag, 0)]) for tag in PROPER_KINDS)
            self.name_labels = bytes(FIRST_NAME) + b"".join(
                x.ljust(NAME_PLACES, b"\0") for x in alone
            )
            if model.sections["tags"].facts.get("follows_names"):
                common = number_of.get(COMMON_NOUN, 0)
                labels = (common if tag in PROPER_KINDS else n for n, (tag, _) in enumerate(own))
                self.common_labels = bytes(labels)

    def of(self, tagset: str) -> tuple[str, ...]:
        """By number."""
        if tagset == "pku":
            return self._tags
        if tagset != "upos":
            raise ValueError(f"tagset must be one of {', '.join(TAGSETS)}, not {tagset!r}")
        if not self.is_universal:
            raise ModelError(
                f"{self._name} has no Universal POS tags. Train it on CoNLL-U that has them, "
                "or on PKU tags."
            )
        return self._universal

    def among(self, wanted: Collection[str]) -> bytes:
        """By number, whether it is wanted. A tag such as `n` takes in `nr`, `vn` and so on."""
        if isinstance(wanted, str):
            raise TypeError(f"tags takes a list of tags, such as [{wanted!r}]")
        pairs = list(zip(self._tags, self._universal, strict=True))
        matches = {name: [_takes_in(name, *pair) for pair in pairs] for name in wanted}
        if unknown := [name for name, found in matches.items() if not any(found)]:
            known = " ".join(sorted(set(self._tags)))
            raise InputError(f"No word gets the tag {unknown[0]!r}. The tags are: {known}.")
        return bytes(map(any, zip(*matches.values(), [False] * len(pairs), strict=True)))

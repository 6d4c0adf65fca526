"""From the numbers that a tagger gives to the tags that users see, and back."""

from collections.abc import Collection

from segmenter.errors import InputError, ModelError
from segmenter.files.tag_sets import TAGSETS, complete
from segmenter.model import Model
from segmenter.passes.tagging import FULL_NAME, NAME_LABELS, ORGANISATION, PERSON, PLACE

TAG_OF_NAME = {PERSON: "nr", PLACE: "ns", ORGANISATION: "nt", FULL_NAME: "nr"}
NAME_OF_TAG = {"nr": PERSON, "ns": PLACE, "nt": ORGANISATION}
NAME_OF_TAG |= {"PER": PERSON, "LOC": PLACE, "ORG": ORGANISATION}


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
        # The labels that a user's tag and a place in a name fix, by number.
        self.fixed_labels = (
            bytes([0, *(number_of.get(tag, 0) for tag in user_tags)]),
            bytes(number_of.get(TAG_OF_NAME.get(name, ""), 0) for name in range(NAME_LABELS)),
        )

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
        """By number, whether it is wanted. A tag such as `n` takes in `nr`, `ns` and so on."""
        if isinstance(wanted, str):
            raise TypeError(f"tags takes a list of tags, such as [{wanted!r}]")
        pairs = list(zip(self._tags, self._universal, strict=True))
        matches = {
            name: [name in pair or (name.islower() and pair[0].startswith(name)) for pair in pairs]
            for name in wanted
        }
        if unknown := [name for name, found in matches.items() if not any(found)]:
            known = " ".join(sorted(set(self._tags)))
            raise InputError(f"No word gets the tag {unknown[0]!r}. The tags are: {known}.")
        return bytes(map(any, zip(*matches.values(), [False] * len(pairs), strict=True)))

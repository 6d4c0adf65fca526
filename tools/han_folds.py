"""Derives the table that folds Traditional and variant Han characters to Simplified.

python tools/han_folds.py CORPORA EquivalentUnifiedIdeograph.txt
"""

import lzma
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

TABLE = Path(__file__).parents[1] / "segmenter" / "training" / "han_folds.txt"
HEADER = """\
# A Simplified character, a space, then every form that folds to it.
# Made by tools/han_folds.py from OpenCC and Unicode's data; see NOTICE.
"""
# Forms that the tables leave alone, but that Traditional text uses where Simplified has another.
EVERYDAY_FORMS = dict(zip("著妳牠祂麽痠藉", "着你它他么酸借", strict=True))


def opencc(path):
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            form, targets = line.split("\t")
            yield form, targets.split()


def unihan_simplifications(path):
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            if "\tkSimplifiedVariant\t" in line and not line.startswith("#"):
                form, _, *targets = line.split()
                if form not in targets:
                    yield chr(int(form[2:], 16)), chr(int(targets[0][2:], 16))


def radicals(path):
    """The CJK Radicals Supplement, whose characters PDFs give for those that they look like."""
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        if line.startswith("2E"):
            forms, _, target = line.split()[:3]
            for point in range(int(forms[:4], 16), int(forms[-4:], 16) + 1):
                yield chr(point), chr(int(target, 16))


def is_everyday_simplified(character):
    return bool(character.encode("gb2312", "ignore"))


def derive(lexicons, equivalents):
    folds = {
        form: target
        for form, target in unihan_simplifications(lexicons / "unihan_variants.txt.xz")
        if not is_everyday_simplified(form)
    }
    for point in [*range(0x2F00, 0x2FD6), *range(0xF900, 0xFADA), *range(0x2F800, 0x2FA1E)]:
        folds[chr(point)] = unicodedata.normalize("NFKC", chr(point))
    standard = {form: targets[0] for form, targets in opencc(lexicons / "opencc_TSCharacters.txt")}
    for region in ("TW", "HK"):
        for form, variants in opencc(lexicons / f"opencc_{region}Variants.txt"):
            for variant in variants:
                if not is_everyday_simplified(variant) and variant not in standard.values():
                    folds[variant] = form
    folds |= dict(radicals(equivalents)) | standard | EVERYDAY_FORMS
    return {form: target for form in folds if (target := follow(form, folds)) != form}


def follow(form, folds):
    """The end of a chain of folds, so that folding twice changes nothing."""
    seen = [form]
    while (form := folds.get(form, form)) not in seen:
        seen.append(form)
    return min(seen[seen.index(form) :])


def main(corpora, equivalents):
    forms = defaultdict(str)
    for form, target in sorted(derive(Path(corpora) / "open" / "lexicons", equivalents).items()):
        forms[target] += form
    lines = [f"{target} {forms[target]}\n" for target in sorted(forms)]
    TABLE.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])

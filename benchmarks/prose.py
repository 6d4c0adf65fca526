"""How well `sentences` finds the ends of sentences, and `unwrap` those of paragraphs."""

from statistics import mean

from common import PEOPLES_DAILY, heading, main, row, unsegmented

from segmenter import sentences, unwrap
from segmenter.tokens import spans

WIDTH = 42


def sentence_ends(corpora):
    heading("Sentences that end in a stop, eight at a time", "F1")
    for name in ("open/gold/ud_gsdsimp_dev.txt", "GSDSimp"):
        gold = [line for line in unsegmented(corpora, name) if line[-1] in "。！？"]
        right = total = 0
        for first in range(0, len(gold), 8):
            group = gold[first : first + 8]
            wanted, found = (set(spans(parts)) for parts in (group, sentences("".join(group))))
            right, total = right + len(wanted & found), total + len(wanted) + len(found)
        row("GSDSimp, " + ("dev" if "dev" in name else "test"), f"{200 * right / total:.1f}")


def wrapped_lines(corpora):
    heading(f"Paragraphs wrapped at {WIDTH} characters", "People's Daily", "PKU")
    sets = unsegmented(corpora, PEOPLES_DAILY)[:4000], unsegmented(corpora, "PKU")
    for layout, indent, gap in [
        ("Indented", "\u3000\u3000", "\n"),
        ("With blank lines", "", "\n\n"),
        ("With neither", "", "\n"),
    ]:
        shares = []
        for paragraphs in ([indent + line for line in lines] for lines in sets):
            pages = (
                "\n".join(p[i : i + WIDTH] for i in range(0, len(p), WIDTH)) for p in paragraphs
            )
            restored = set(unwrap(gap.join(pages)).split("\n"))
            shares.append(f"{mean(paragraph in restored for paragraph in paragraphs):.1%}")
        row(layout, *shares)


if __name__ == "__main__":
    main(__doc__, sentence_ends, wrapped_lines)

"""Words that say nothing of a text's subject, however rare a model finds them."""

import re

CONJUNCTIONS = """
但是 可是 不过 然而 因为 所以 因此 于是 由于 如果 假如 要是 虽然 尽管 即使 既然 无论 不管 而且 并且
以及 或者 还是 不但 不仅 然后 否则 只要 只有 除非 为了 对于 关于 除了 例如 比如 此外 另外 以便 从而
"""
PRONOUNS = """
我们 你们 他们 她们 它们 咱们 自己 大家 别人 这个 那个 这些 那些 这样 那样 这么 那么 这里 那里 这儿
那儿 这种 那种 什么 怎么 怎样 怎么样 为什么 如何 哪里 哪个 哪些 其他 其它 其中 有些 所有 任何 每个
"""
ADVERBS = """
已经 曾经 正在 非常 十分 比较 可能 可以 应该 能够 就是 只是 其实 当然 一直 一定 一些 一下 一点
一样 一起 还有 也许 似乎 几乎 之后 之前 以后 以前 之间 时候 的话 起来 出来 是否 甚至 终于 仍然 等等
"""
# To a model all Latin words are alike, so it cannot tell that these are common.
ENGLISH = """
about all also am an and any are as at be been but by can did do does for from had has have he her
his how if in into is it its me my no not of on or our she so than that the their them then there
these they this to was we were what when which will with would you your
"""
SHORT_WORDS = """
的 地 得 了 着 过 之 等 们 吗 呢 吧 啊 呀 嘛 啦 哦 哈 嗯 和 与 及 或 而 且 并 但 则 在 把 被 对 从
向 于 为 以 给 跟 由 将 让 我 你 您 他 她 它 这 那 此 其 该 各 每 某 是 有 也 都 就 还 又 再 才 很
太 更 最 挺 已 会 能 要 可 所 个 些 一 上 下 中 里 到 来 去 一个 这家 这次 真的 有点 而已 以上 以下
"""
# They turn a sentence's sense around, so they are counted. They are still no keywords.
NEGATIONS = {"没有", "no", "not"}
STOP_WORDS = (
    frozenset((CONJUNCTIONS + PRONOUNS + ADVERBS + ENGLISH + SHORT_WORDS + "a i").split())
    - NEGATIONS
)
NO_KEYWORDS = frozenset(map(str.upper, STOP_WORDS | NEGATIONS))
# With a unit of one letter it takes two digits, since 5G and 4K name things.
MEASUREMENT = re.compile(
    r"[\d.,]+(?:[KMGT]B(?:PS)?|[KMG]?HZ|[NUΜµCDMK]M|[MK]G|ML|MAH|K?WH|[KM]W|KV|MS|MIN|FPS|PX|DPI|RPM|DB"
    r"|KCAL|KJ|OZ|LB|CC|[KM]?PA)[23²³]?|[\d.,]{2,}[GKMTLWVAHSP]|(?:[\d.]+X)+[\d.]+[A-Z]{0,2}"
)
NUMBER = re.compile(
    r"第?(?:[\d.,〇零一二两三四五六七八九十百千万亿]|分之|点(?!$))+[多余几]?[万亿]?[年月日个]?"
)


def is_function_word(folded: str) -> bool:
    """Numbers, dates and measurements count as such."""
    return folded in NO_KEYWORDS or bool(NUMBER.fullmatch(folded) or MEASUREMENT.fullmatch(folded))

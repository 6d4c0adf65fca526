"""What counts as a Han character."""

import re

# Unicode's Han script, the planes kept for it, and the circle that is typed for its zero.
HAN = re.compile(
    "[○\u2e80-\u2e99\u2e9b-\u2ef3\u2f00-\u2fd5々〇\u3021-\u3029\u3038-\u303b\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufa6d\ufa70-\ufad9\U00016fe2\U00016fe3\U00016ff0-\U00016ff6\U00020000-\U0003ffff]"
)

# The constants of the model's tables. docs/model-format.md explains the layout.

cpdef enum:
    COST_SCALE = 1024   # a cost is -log p in steps of 1/1024 nat
    WEIGHT_SCALE = 16   # an evidence weight is in steps of 1/16 nat

# What a character does in the scanner. Those up to SYMBOL are units by themselves.
cpdef enum:
    HAN, PUNCTUATION, SYMBOL, DIGIT, LETTER, SPACE, MARK, PICTOGRAPH, FLAG, INVISIBLE

# A unit's code. Runs and unseen characters have these; seen characters follow, commonest first.
cpdef enum:
    BOUNDARY, URL, EMAIL, EMOJI
    ONE_DIGIT, TWO_DIGITS, FOUR_DIGITS, NUMBER, PERCENTAGE
    CAPITALS, LATIN
    UNSEEN_HAN, UNSEEN_PUNCTUATION, UNSEEN_SYMBOL
    FIRST_CHARACTER

# BOUNDARY_WORD is both <s> and </s>. The vocabulary's words start at FIRST_WORD.
cpdef enum:
    BOUNDARY_WORD, UNKNOWN_WORD, FIRST_WORD

# A unit's place in an unknown word: the columns of the spelling table.
cpdef enum:
    ALONE, BEGIN, MIDDLE, END, PLACES

cpdef enum:
    PAGE_BITS = 8         # character table: one page of 256 code points
    CODE_BITS = 16        # character entry: category | code
    NODE_BITS = 24        # trie entry: parent | code | child
    NO_NODE = 0xFFFFFF
    WORD_BITS = 22        # n-gram entry: context | word | cost
    COST_BITS = 16
    LONGEST_UNKNOWN = 16  # units in an unknown word
    FEATURES = 3          # of a unit: its code, its shapes, and its pair with the unit before
    LANES = 8             # a feature's weights: (cut, alone) for two gaps on each side of its unit
    SHAPE_ROWS = 500      # three shapes in a row, times two bits for repeated characters

# Coarse classes of codes, whose evidence carries over to pairs that were never seen.
cpdef enum:
    OTHER_SHAPE, DIGITS_SHAPE, LETTERS_SHAPE, NUMERAL_SHAPE, HAN_SHAPE, SHAPES

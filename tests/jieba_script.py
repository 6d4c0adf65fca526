"""A program written for jieba. It runs on the module named, and prints what should not differ."""

import json
import logging
import sys
from importlib import import_module
from inspect import isgenerator
from pathlib import Path

jieba, analyse = import_module(sys.argv[1]), import_module(f"{sys.argv[1]}.analyse")
report = {"types": [], "values": []}

# Both cut this alike.
PLAIN = "我们在图书馆学习  Python，\r\n明天去北京。"
ESSAY = "线程是执行的最小单位。一个进程可以有多个线程，线程共享进程的内存，进程管理线程。"


def describe(value):
    if isgenerator(value) or isinstance(value, list):
        return [type(value).__name__, sorted({json.dumps(describe(item)) for item in value})]
    if isinstance(value, tuple):
        return [type(value).__name__, *map(describe, value)]
    return type(value).__name__


def typed(*results):
    report["types"] += map(describe, results)


def same(*values):
    report["values"] += values


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


typed(jieba.setLogLevel(logging.ERROR), jieba.initialize())
for text in (ESSAY, ESSAY.encode(), ESSAY.encode("gbk"), ""):
    typed(jieba.cut(text), jieba.cut(text, cut_all=True), jieba.cut(text, HMM=False))
    typed(jieba.lcut(text), jieba.lcut(text, True), jieba.lcut(text, False, False))
    typed(jieba.cut_for_search(text), jieba.lcut_for_search(text, HMM=False))
    typed(analyse.extract_tags(text), analyse.extract_tags(text, topK=3, withWeight=True))
    typed(analyse.textrank(text), analyse.textrank(text, topK=None, withWeight=True))
same(jieba.lcut(PLAIN), list(jieba.cut(PLAIN.encode("gbk"))), list(jieba.tokenize(PLAIN)))
same(jieba.lcut("来到北京清华大学", cut_all=True), jieba.lcut("网易杭研大厦", HMM=False))
same(sorted(jieba.tokenize("去清华大学的人", mode="search"))[-1], jieba.lcut_for_search("去北京"))
for mode in ("default", "search"):
    typed(jieba.tokenize(ESSAY, mode))
    same(all(ESSAY[start:end] == word for word, start, end in jieba.tokenize(ESSAY, mode)))

typed(jieba.add_word("石墨烯电池"), jieba.add_word("凯特琳娜".encode(), 20000, "nz"))
same(jieba.lcut("凯特琳娜研究石墨烯电池"))
typed(jieba.del_word("图书馆"))
same(jieba.lcut("去图书馆"))
typed(jieba.suggest_freq(("中", "将"), True), jieba.suggest_freq("台中港区", tune=True))
same(jieba.lcut("文件中将出错", HMM=False), jieba.lcut("他在台中港区"))
typed(jieba.load_userdict(written("user.txt", "创新办 3 i\n八一双鹿 3 nz\n韩玉赏鉴\n")))
with open(written("more.txt", "云端计算 5\n"), "rb") as stream:
    jieba.load_userdict(stream)
same(jieba.lcut("创新办和八一双鹿用云端计算"))

same(analyse.extract_tags(ESSAY, 1), analyse.textrank(ESSAY, 1, withWeight=True))
typed(analyse.set_stop_words(written("stop.txt", "线程\n")))
same(analyse.extract_tags(ESSAY, 1), "线程" in analyse.textrank(ESSAY))

own = jieba.Tokenizer()
typed(own.add_word("去北京"), own.cut(PLAIN), own.tokenize(PLAIN))
same(own.lcut("明天去北京"), own.lcut("去图书馆"), jieba.lcut("明天去北京"))
typed(jieba.set_dictionary(written("main.txt", "我们 9 r\n学习 9 v\n分词算法 9 n\n")))
same(jieba.lcut("我们学习分词算法"), jieba.Tokenizer("main.txt").lcut("学习分词算法"))

print(json.dumps(report))

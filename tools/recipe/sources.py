"""The files that the model is made from: those of data/sources.tsv, and no other."""

import hashlib
import json
import lzma
import sys
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from segmenter.files.corpus import parse_corpus
from segmenter.files.text import TextFile

ROOT = Path(__file__).parents[2]
DATA = ROOT / "data"


def lines_of(data, name):
    text = (lzma.decompress(data) if name.endswith(".xz") else data).decode()
    return [line.strip() for line in text.split("\n")]


class Sources:
    """`corpora` is a folder, or an archive that `pack` has made. `data` has the list and labels."""

    def __init__(self, corpora, data=DATA):
        self.data = Path(data)
        root = zipfile.Path(corpora) if zipfile.is_zipfile(corpora) else Path(corpora)
        self._content = {}
        for line in (self.data / "sources.tsv").read_text(encoding="utf-8").splitlines()[1:]:
            name, origin, *_, checksum = line.split("\t")
            if not (root / name).exists():
                sys.exit(f"{corpora} lacks {name}, which comes from {origin}.")
            self._content[name] = (root / name).read_bytes()
            if hashlib.sha256(self._content[name]).hexdigest() != checksum:
                sys.exit(f"{name} in {corpora} does not have the checksum that sources.tsv gives.")

    def under(self, folder):
        """The files of the folders that match, by their names without any ending."""
        paths = (Path(name) for name in self._content if fnmatch(name, f"open/{folder}/*"))
        return sorted(path.name.partition(".")[0] for path in paths)

    def path_of(self, name):
        """From a file's name, with or without its endings."""
        (path,) = (path for path in self._content if fnmatch(f"{path}.", f"*/{name}.*"))
        return path

    def all_lines(self, name):
        return lines_of(self._content[path := self.path_of(name)], path)

    def lines(self, name):
        return list(filter(None, self.all_lines(name)))

    def records(self, name):
        return list(map(json.loads, self.lines(name)))

    def sentences(self, name):
        """The words and labels of a corpus."""
        return list(parse_corpus(TextFile(name), self.all_lines(name)))

    def own_lines(self, name):
        """Of one of the project's own files of labels."""
        return list(filter(None, lines_of((self.data / "labels" / name).read_bytes(), name)))

    def pack(self, archive):
        """With their credits and licences."""
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
            for name, content in self._content.items():
                packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
            packed.write(self.data / "sources.tsv", "sources.tsv")
            for path in [ROOT / "NOTICE", *sorted((ROOT / "licenses").iterdir())]:
                packed.write(path, path.relative_to(ROOT))

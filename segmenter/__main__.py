from segmenter.cli import main

main(prog_name="segmenter")

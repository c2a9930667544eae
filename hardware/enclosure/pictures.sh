#!/bin/bash
# Redraws the enclosure's pictures. Needs openscad and xvfb-run, and Pillow in the checkout's .venv.
set -euo pipefail
cd "$(dirname "$0")"

draw() {
    local picture=../pictures/enclosure-$1.png
    xvfb-run -a openscad -q -o "$picture" -D "scene=\"$1\"" --camera "$2" --imgsize 2800,1800 \
        --colorscheme Tomorrow picture.scad
    # Halving smooths the edges, and a palette keeps the file small.
    ../../.venv/bin/python - "$picture" <<'END'
import sys
from PIL import Image, ImageChops

full = Image.open(sys.argv[1]).convert("RGB")
paper = full.getpixel((0, 0))
drawn = full.crop(ImageChops.difference(full, Image.new("RGB", full.size, paper)).getbbox())
framed = Image.new("RGB", (drawn.width + 120, drawn.height + 120), paper)
framed.paste(drawn, (60, 60))
framed.reduce(2).quantize(256, Image.Quantize.MAXCOVERAGE).save(sys.argv[1], optimize=True)
END
}

draw table 0,0,15,48,0,16,700
draw inside 55,65,10,24,0,8,820

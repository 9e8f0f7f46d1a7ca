"""usage: flame_boxes.py < FILE.svg

Prints the named boxes of a still picture: ROW|LEFT|WIDTH|COLOUR|LABEL|TOOLTIP. Rows count from the
top, and places are whole percentages of the graph's width.
"""

import sys
import xml.etree.ElementTree as ET

svg = ET.parse(sys.stdin.buffer).getroot()
room = float(svg.get("width")) - 32
boxes = [(group, group.find("{*}rect")) for group in svg.iterfind("{*}g/{*}g[{*}title][{*}rect]")]
rows = sorted({float(rect.get("y")) for _, rect in boxes})
for group, rect in boxes:
    x, y, width = (float(rect.get(key)) for key in ("x", "y", "width"))
    print(rows.index(y), round(100 * (x - 16) / room), round(100 * (width + 1) / room),
          rect.get("fill"), group.findtext("{*}text", ""), group.findtext("{*}title"), sep="|")

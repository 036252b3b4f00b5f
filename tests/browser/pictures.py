"""Compares a saved picture with the screen, whatever the browser."""

import io

import numpy as np
from PIL import Image, ImageFilter

MARGIN = 24
# Edges rounded to another pixel score up to 30, and a row that wraps differently about 100.
ALIKE = 45
# Hides what a saved picture leaves out, and gives the edges of what it shows.
FRAME = """(() => {
  const picture = document.querySelector("[data-part=picture]");
  document.querySelector(".live").toggleAttribute("data-saving", true);
  const panels = [...picture.querySelectorAll(":scope > .slot > :not(.off-slide)")];
  const edges = (side) => panels.map((panel) => panel.getBoundingClientRect()[side]);
  const [left, top] = ["left", "top"].map((side) => Math.min(...edges(side)));
  return [left, top, Math.max(...edges("right")), Math.max(...edges("bottom"))];
})()"""
AT_REST = """(({ channel, repeat, charts }) => channel.idle && !repeat && !charts.timer)(
  document.querySelector(".live").view)"""
# For drivers that cannot take a download: the file goes to `window.saved`, in Base64.
SAVE = """(() => {
  HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader();
    reader.onload = () => (window.saved = reader.result.split(",")[1]);
    reader.readAsDataURL(await (await fetch(this.href)).blob());
  };
  document.querySelector("[data-snapshot]").click();
  return true;
})()"""


def difference(saved, screen, frame):
    """The largest difference of colour, from 0 to 255, between two blurred PNG files."""
    saved, screen = (Image.open(io.BytesIO(png)).convert("RGB") for png in (saved, screen))
    left, top, right, bottom = frame
    size = round(right - left), round(bottom - top)
    margin = MARGIN * saved.width / (right - left + 2 * MARGIN)
    inner = (margin, margin, saved.width - margin, saved.height - margin)
    a, b = (
        np.asarray(image.resize(size, Image.BOX, box).filter(ImageFilter.GaussianBlur(4)), int)
        for image, box in ((saved, inner), (screen, frame))
    )
    return np.abs(a - b).max()

"""From the bytes of a file, whatever its name says, to an upright RGB image of modest size."""

import io

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from neuron_lab.lesson.language import N_, UserError

MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 120
# Only a baseline JPEG can be decoded at a reduced size. The rest take up to 16 bytes a pixel.
MEGAPIXELS = {"WEBP": 25, "PNG": 52, "BMP": 52, "GIF": 52, "progressive JPEG": 52}
FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
KEPT_SIDE = 800  # a longer side is cut down to between this and twice this

# Pillow's own limit is lower than ours, and it would warn about pictures that we accept.
Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 10**6


def decode_picture(content: bytes) -> Image.Image:
    """Raises UserError. Both limits are checked before any pixel is decoded."""
    if len(content) > MAX_MEGABYTES * 2**20:
        raise UserError(N_("This picture is larger than {limit} MB."), limit=MAX_MEGABYTES)
    if content[4:8] == b"ftyp" and content[8:12] in HEIC_BRANDS:
        raise UserError(N_("This is a HEIC picture, which cannot be read here. Save it as JPEG."))
    limit = MAX_MEGAPIXELS
    try:
        image = Image.open(io.BytesIO(content), formats=FORMATS)
        kind = "progressive JPEG" if image.info.get("progressive") else str(image.format)
        limit = MEGAPIXELS.get(kind, limit)
        if image.width * image.height > limit * 10**6:
            raise Image.DecompressionBombError
        small = _shrink(image)
    except Image.DecompressionBombError, Image.DecompressionBombWarning:
        message = N_("This picture has more than {limit} megapixels, the most for its format.")
        raise UserError(message, limit=limit) from None
    except UnidentifiedImageError:
        raise UserError(N_("This file is not a PNG, JPEG, WebP, BMP or GIF picture.")) from None
    except Exception as error:  # each decoder has its own ways to fail
        raise UserError(N_("This picture is damaged or incomplete.")) from error
    return _opaque(_upright(small))


def _shrink(image: Image.Image) -> Image.Image:
    """Decode, to RGB or RGBA."""
    scale = min(KEPT_SIDE / max(image.size), 1)
    # JPEG can decode straight to a half, a quarter or an eighth.
    image.draft(None, (max(int(image.width * scale), 1), max(int(image.height * scale), 1)))
    factor = max(max(image.size) // KEPT_SIDE, 1)
    if image.mode.startswith("I"):
        return _eight_bits(image, factor)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in ("L", "RGB", "CMYK", "LA", "RGBA") or "transparency" in image.info:
        if factor > 3:  # converting every pixel would cost more than decoding did
            half = (max(image.width // 2, 1), max(image.height // 2, 1))
            image, factor = image.resize(half, Image.Resampling.NEAREST), factor // 2
        image = image.convert(mode)
    return image.reduce(factor).convert(mode)


def _eight_bits(image: Image.Image, factor: int) -> Image.Image:
    """Pillow clips 16-bit grey at 255, and such files often use only part of their range."""
    grey = np.asarray(image.convert("I").reduce(factor))
    small = Image.fromarray((grey * (255 / max(int(grey.max()), 255))).astype(np.uint8))
    small.info = {key: value for key, value in image.info.items() if key != "transparency"}
    return small.convert("RGB")


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image)
    except Exception:  # a damaged EXIF block does not spoil the pixels
        return image


def _opaque(image: Image.Image) -> Image.Image:
    """Put a ground behind transparent parts: more of the paper, or one that shows the ink."""
    if image.mode == "RGB":
        return image
    alpha = np.asarray(image.getchannel("A"))
    seen = alpha > alpha.max() // 2
    if seen.all() or not seen.any():
        return image.convert("RGB") if seen.any() else Image.new("RGB", image.size)
    colours = np.asarray(image)[seen][:: seen.sum() // 50_000 + 1, :3]
    usual = np.median(colours, axis=0)
    filled = seen.sum() / (seen.any(axis=0).sum() * seen.any(axis=1).sum())
    if np.mean(np.abs(colours - usual).max(axis=1) > 40) < 0.001:
        return ImageOps.invert(image.getchannel("A")).convert("RGB")
    ground = usual if filled >= 0.65 else np.full(3, 255 * (usual.mean() < 160))
    paper = Image.new("RGB", image.size, tuple(ground.astype(int).tolist()))
    paper.paste(image, mask=image)
    return paper

"""Making a phone's photograph fit to keep: upright, small, and with nothing in it but the picture."""

import io
import struct
import threading
import warnings
from typing import IO, NamedTuple

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from games.base.refusals import BadInput, TooLarge

MAX_PHOTO_BYTES = 30_000_000
MAX_PIXELS = 80_000_000
# Enough for small handwriting on a whole A4 sheet.
LONGEST_SIDE = 2000
_FORMATS = ("JPEG", "PNG", "WEBP")

# A large picture takes hundreds of megabytes while it is open, and a round ends on every table at once.
_one_at_a_time = threading.Lock()
# Pillow warns of large pictures, which are refused here, and of odd metadata, which is thrown away.
warnings.filterwarnings("ignore", module=r"PIL\.")


class Picture(NamedTuple):
    jpeg: bytes
    width: int
    height: int


def too_many_bytes() -> str:
    return _("This file is too large. A photograph may take up to %(most)s MB.") % {"most": MAX_PHOTO_BYTES // 10**6}


def read_picture(file: IO[bytes]) -> Picture:
    """Its size is judged from its header, before anything is decoded."""
    if file.seek(0, io.SEEK_END) > MAX_PHOTO_BYTES:
        raise TooLarge("too-large", too_many_bytes(), field="file")
    file.seek(0)
    try:
        with Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            with _one_at_a_time:
                small = _small_and_upright(image)
    except Image.DecompressionBombError:
        message = _("This picture has too many pixels. A photograph may have up to %(most)s megapixels.")
        raise TooLarge("too-large", message % {"most": MAX_PIXELS // 10**6}, field="file") from None
    except UnidentifiedImageError:
        message = _("This file is not a picture that the site can read. Send a JPEG, PNG or WebP.")
        raise BadInput("not-a-picture", message, field="file") from None
    except (OSError, SyntaxError, ValueError, struct.error) as error:
        message = _("This picture is damaged, or did not arrive whole. Take it again.")
        raise BadInput("not-a-picture", message, field="file") from error
    written = io.BytesIO()
    small.save(written, "JPEG", quality=70, optimize=True)
    return Picture(written.getvalue(), *small.size)


def _small_and_upright(image: Image.Image) -> Image.Image:
    """Pasted on a new white sheet, which has none of the original's metadata."""
    shrink = max(*image.size, LONGEST_SIDE) / LONGEST_SIDE
    # A JPEG can be decoded at a fraction of its size, in a fraction of the time.
    image.draft(None, (int(image.width / shrink) or 1, int(image.height / shrink) or 1))
    if image.mode == "I;16":
        image = image.point(lambda value: value / 256)
    if image.mode != "RGB" or image.has_transparency_data:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    sheet = Image.new("RGB", image.size, "white")
    sheet.paste(image, mask=image if image.mode == "RGBA" else None)
    sheet.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return ImageOps.exif_transpose(sheet)

import io

from PIL import Image


def picture(size=(300, 400), mode="RGB", format="JPEG", **options):
    """The bytes of a white sheet with a black corner at its top left."""
    image, file = Image.new("RGB", size, "white"), io.BytesIO()
    image.paste("black", (0, 0, size[0] // 3, size[1] // 3))
    image.convert(mode).save(file, format, **options)
    return file.getvalue()

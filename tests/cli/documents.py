"""Small documents and feeds, and those that LibreOffice has written."""

import io
import zipfile
import zlib

from harness import ROOT
from servers import Reply

SAMPLES = ROOT / "tests/fixtures/documents"
SCAN = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q"


def sample(name):
    return (SAMPLES / name).read_bytes()


def pdf(*pages):
    """Each page is a list of lines, or the operators that draw it."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b""]
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for lines in pages:
        shown = lines if isinstance(lines, str) else "".join(f"({line})'" for line in lines)
        drawn = shown if shown is lines else f"BT /F 11 Tf 14 TL 60 740 Td {shown} ET"
        stream = f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream"
        page = f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R{font}>>"
        objects += [page.encode(), stream.encode()]
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects[1] = f"<</Type/Pages/MediaBox[0 0 595 842]/Count {len(pages)}/Kids[{kids}]>>".encode()
    file, table = b"%PDF-1.4\n", b""
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    size = len(objects) + 1
    end = b"trailer<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF" % (size, len(file))
    return file + b"xref\n0 %d\n0000000000 65535 f \n" % size + table + end


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def docx(*paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in paragraphs)
    document = f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document})


def rss(*entries):
    """Each entry is a title and a link."""
    items = "".join(f"<item><title>{t}</title><link>{link}</link></item>" for t, link in entries)
    return f'<?xml version="1.0"?><rss><channel><title>News</title>{items}</channel></rss>'


def atom(*entries):
    items = "".join(f'<entry><title>{t}</title><link href="{to}"/></entry>' for t, to in entries)
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title>{items}</feed>'


def served(content, content_type="application/octet-stream"):
    """A route that answers 304 if the crawler has that content."""
    body = content.encode() if isinstance(content, str) else content
    tag = f'"{zlib.crc32(body)}"'

    def answer(request):
        if request.headers["If-None-Match"] == tag:
            return Reply(status=304)
        return Reply(body, headers={"Content-Type": content_type, "ETag": tag})

    return answer

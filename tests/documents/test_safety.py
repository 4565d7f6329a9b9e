"""A downloaded game cannot run code, read outside its folder or make a request."""

import base64
import io
import shutil
import socket
from xml.etree import ElementTree

import pikepdf
import pytest
from PIL import Image

from generator.content.files.folder import GameFolder
from generator.content.pictures import read_picture, svg
from generator.pages.rendering.renderer import POLICY
from tests.support.commands import run
from tests.support.pdfs import text_of
from tests.support.printing import print_html

SECRET = "CANARY4711"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 9 9">{}</svg>'


def png():
    Image.new("RGB", (8, 8), "red").save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def embedded(data, kind="png"):
    return f'<image width="9" height="9" xlink:href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'


@pytest.fixture
def starter(copy):
    return copy("starter")


@pytest.fixture
def aimed(tmp_path):
    """Points a text's URL and OUTSIDE at a listener and canaries of ours; afterwards, neither was reached."""
    (tmp_path / "secret.svg").write_text(SVG.format(f"<text>{SECRET}</text>"))
    (tmp_path / "secret.yaml").write_text(f"- {SECRET}: [")
    (tmp_path / "secret.png").write_bytes(png())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/a.png"
        yield lambda text: text.replace("URL", url).replace("OUTSIDE", tmp_path.as_posix())
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert not (tmp_path / "ran").exists()


def refused(place, command="book"):
    result = run(command)
    assert result.exit_code == 1 and f"{place}: error" in result.stderr.replace("\\", "/"), result.output
    assert SECRET not in result.output and not result.stdout
    return result.stderr


@pytest.mark.parametrize(
    "markdown",
    [
        *["![](../../secret.png)", "![](%2e%2e/%2e%2e/secret.png)", "![](OUTSIDE/secret.png)", "![](URL)"],
        *["![](file://OUTSIDE/secret.png)", "[![](URL)](https://example.org)", "[a](file://OUTSIDE/secret.png)"],
        *["[a](javascript:alert(1))", "<file://OUTSIDE/secret.png>", "![][a]\n\n    [a]: URL", "![](game.yaml)"],
    ],
)
def test_markdown(starter, aimed, markdown):
    line = starter.append("book.yaml", aimed(f"- name: Last\n  text: |\n    Fine.\n\n    {markdown}\n")) + 4
    refused(f"book.yaml:{line}")


@pytest.mark.parametrize(
    "value", ["cover: ../../secret.png", "cover: ..\\..\\secret.png", "cover: URL", "text_font: ../a.ttf"]
)
def test_settings(starter, aimed, value):
    line = starter.replace("game.yaml", "# cover: art/cover.png", aimed(value))
    assert "outside" in refused(f"game.yaml:{line}")


@pytest.mark.parametrize(
    "value",
    ["!!python/object/apply:os.mkdir [OUTSIDE/ran]", "has.__globals__", "lipsum()", "has|attr('x')", "9 ** 9 ** 9"],
)
def test_code_in_content(starter, aimed, value):
    refused(f"game.yaml:{starter.replace('game.yaml', '6 + Brawn', aimed(value))}")


@pytest.mark.parametrize(
    ("link", "target", "place"),
    [
        ("more.yaml", "secret.yaml", "more.yaml:1"),
        ("style.css", "secret.yaml", "style.css:1"),
        ("templates", "", "templates:1"),
    ],
)
def test_links_out_of_the_folder(starter, aimed, tmp_path, link, target, place):
    (starter.path / link).unlink(missing_ok=True)
    (starter.path / link).symlink_to(tmp_path / target)
    assert "outside" in refused(place) and "outside" in refused(place, "check")


@pytest.mark.parametrize(("link", "target"), [("art", ""), ("art/secret.png", "secret.png")])
def test_a_picture_behind_a_link(starter, aimed, tmp_path, link, target):
    shutil.rmtree(starter.path / "art")
    (starter.path / "style.css").unlink()
    (starter.path / link).parent.mkdir(exist_ok=True)
    (starter.path / link).symlink_to(tmp_path / target)
    assert "outside" in refused(f"game.yaml:{starter.replace('game.yaml', '# cover: art/cover', 'cover: art/secret')}")


@pytest.mark.parametrize(
    "css",
    [
        *['@import "URL";', "@\\69mport url(URL);", "p { background: url(URL) }", "p { background: \\75rl(URL) }"],
        *['p { content: url("../../secret.png") }', 'p { background: image-set("URL" 1x) }', "p { --a: url(URL) }"],
        *["@font-face { src: url(file://OUTSIDE/a.ttf) }", '@font-face { src: local("Arial") }'],
    ],
)
def test_css(starter, aimed, css):
    starter.write("style.css", aimed(f"p {{ color: red }}\r\n{css}").encode())
    refused("style.css:2")


@pytest.mark.parametrize(
    "svg",
    [
        *map(SVG.format, ['<image href="URL"/>', '<use xlink:href="file://OUTSIDE/secret.svg#a"/>']),
        *map(SVG.format, ['<g fill="url(URL)"/>', '<g style="fill: \\75rl(URL)"/>', '<g id="a"><use href="#a"/></g>']),
        *map(SVG.format, ["<style>g { mask: url(URL) }</style><g/>", '<image href="OUTSIDE/secret.png"/>']),
        SVG.format('<filter id="f"><feImage href="OUTSIDE/secret.png"/></filter><g filter="url(#f)"/>'),
        SVG.format(embedded(SVG.format('<image href="OUTSIDE/secret.png"/>').encode(), "svg+xml")),
        '<!DOCTYPE svg [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>' + SVG.format("<text>&b;</text>"),
        '<!DOCTYPE svg [<!ENTITY % a SYSTEM "URL">%a;]>' + SVG.format(""),
        SVG.format(embedded(SVG.format('<image href="../secret.png"/>').encode())),
        '<!DOCTYPE svg [<!ENTITY a SYSTEM "file://OUTSIDE/secret.yaml">]>' + SVG.format("<text>&a;</text>"),
        '<?xml-stylesheet href="URL"?>' + SVG.format(""),
        '<html xmlns="http://www.w3.org/1999/xhtml"><p/></html>',
    ],
    ids=range(15),
)
def test_svg(starter, aimed, svg):
    starter.write("art/cover.svg", aimed(svg))
    assert "art/cover.svg" in refused(
        f"game.yaml:{starter.replace('game.yaml', '# cover: art/cover.png', 'cover: art/cover.svg')}"
    )


@pytest.mark.parametrize("drawn", ["", "<text>a</text>"], ids=["vector", "through resvg"])
def test_what_could_act_in_an_svg_is_left_out(starter, aimed, drawn):
    parts = [
        *["<script>act()</script>", '<g onload="act()"/>', '<a href="URL"><rect width="1" height="1"/></a>'],
        *['<style>@import "URL";</style>', '<style><g/>@import "URL"; @font-face { src: url(URL) }</style>'],
        *['<set attributeName="href" to="javascript:act()"/>', '<g xml:base="URL" style="cursor: url(URL)"/>'],
        '<foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="URL"/></foreignObject>',
        '<script xmlns="http://www.w3.org/1999/xhtml">act()</script>',
    ]
    starter.write("a.svg", aimed(SVG.format("".join(parts) + drawn)))
    _, data = read_picture(GameFolder(starter.path), "a.svg").printable()
    assert {e.tag.partition("}")[2] for e in ElementTree.fromstring(data).iter()} <= {"svg", "g", "rect", "image"}
    assert b"act(" not in data and b"127.0.0.1" not in data


def test_a_link_within_an_svg_is_never_taken_for_a_file(starter, aimed):
    link = "#/../OUTSIDE/secret.png"
    parts = f'<g id="{link[1:]}"/><image width="9" height="9" href="{link}"/>'
    parts += f'<filter id="f"><feImage href="{link}"/></filter>'
    drawing = svg.read(aimed(SVG.format(parts + '<rect width="9" height="9" filter="url(#f)"/>')).encode())
    assert b"secret" not in ElementTree.tostring(drawing.root)


@pytest.mark.parametrize("data", [b"", b"not a picture", png()[:-20]], ids=range(3))
def test_a_damaged_picture(starter, data):
    starter.write("art/cover.png", data)
    refused(f"game.yaml:{starter.replace('game.yaml', '# cover:', 'cover:')}")


@pytest.mark.parametrize(
    "template",
    [
        *["{{ t.__call__.__globals__ }}", "{{ ''.__class__.__mro__ }}", "{{ facts.args[0].folder.path }}"],
        *["{{ '{0.__class__}'.format(t) }}", "{{ t|attr('words') }}", "{{ game.model_dump() }}", "{{ 'a' * 9 }}"],
        *['{% include "../../../secret.yaml" %}', '{% include "OUTSIDE/secret.yaml" %}', "{% if %}"],
        *[
            '<img src="{{ picture("../../secret.png") }}">',
            '<img src="URL">',
            '<img srcset="URL">',
            "<script>a()</script>",
        ],
        *['<a rel="attachment" href="file://OUTSIDE/secret.yaml">a</a>', '<link rel="stylesheet" href="URL">'],
        *['<p onclick="a()">', '<p style="background: url(URL)">', '<style>@import "URL";</style>', "<svg></svg>"],
        *['<meta http-equiv="refresh" content="0; URL">', '<a href="javascript:a()">a</a>', '<base href="URL">'],
        *['<style/>@import "URL";', '<title><a title="</title><img src=URL>"></title>', "<!--><img src=URL>-->"],
        *['<style></ style>@import "URL";</style>', "<![CDATA[><img src=URL>]]>"],
    ],
)
@pytest.mark.slow
def test_templates(starter, aimed, template):
    starter.write("templates/card-back.html", aimed(f"<p>Fine.</p>\n{template}\n"))
    refused("templates/card-back.html:2", "cards")


def test_the_press_itself_fetches_nothing(aimed):
    html = (
        '<link rel="attachment" href="file://OUTSIDE/secret.yaml"><img src="URL"><img src="file://OUTSIDE/secret.svg">'
    )
    printed = print_html(aimed(html), {})
    assert printed.warnings and SECRET not in text_of(printed.pdf)
    assert not pikepdf.open(io.BytesIO(printed.pdf)).attachments


INKSCAPE = f"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "URL">
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 9 9"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
   xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" inkscape:export-filename="C:\\Users\\gm\\map.png">
  <sodipodi:namedview pagecolor="#ffffff"/>
  <metadata><rdf:RDF><rdf:type rdf:resource="http://purl.org/dc/dcmitype/StillImage"/></rdf:RDF></metadata>
  <defs><inkscape:path-effect effect="bspline" only_selected="false"/>
    <linearGradient id="a"><stop offset="0" style="stop-color:#000"/></linearGradient>
    <linearGradient id="b" xlink:href="#a"/></defs>
  <g inkscape:label="Layer 1"><rect width="9" height="9" style="fill:url(#b)"/>{embedded(png())}</g>
</svg>"""


@pytest.mark.slow
def test_ordinary_customising_works(starter, aimed, tmp_path):
    def from_notepad(file, text):
        starter.write(file, aimed(text).replace("\n", "\r\n").encode("utf-8-sig"))

    starter.write("art/cover.png", png()).replace("game.yaml", "# cover:", "cover:")
    starter.append(
        "book.yaml", aimed("- name: Maps\n  text: |\n    ![A map](<art/my map.svg>) [site](URL) <img src=URL>\n")
    )
    from_notepad("art/my map.svg", INKSCAPE)
    from_notepad("book.yaml", starter.read("book.yaml"))
    from_notepad("style.css", 'h1::after { content: " styled" }\n.mine { background: url("art/cover.png") }\n')
    from_notepad(
        "templates/card-back.html",
        '{% include "bundled/card-back.html" %}\n<!-- mine -->\n'
        '{% for n in range(3)|list %}<p class="mine" style="color: rgb(0 0 0)">Mine {{ n * 2 }}</p>{% endfor %}\n',
    )
    result = run("book", "--strict")
    assert (result.exit_code, result.stderr) == (0, "")
    text, html = text_of(tmp_path / "build/starter/book.pdf"), (tmp_path / "build/starter/book.html").read_text("utf-8")
    assert "styled" in text.lower() and "<img src=http" in text
    assert POLICY in html and "my-map-" in html and "\ufeff" not in html
    assert run("cards", "--strict").exit_code == 0 and "Mine 4" in text_of(tmp_path / "build/starter/cards.pdf")

"""What a class sees: results under Cover, and pictures saved for slides."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from scripts.harness import come_to_rest, visit

# The words and images of the picture that can be seen.
SHOWN = """() => [...document.querySelectorAll("[data-part=picture] :is(text, image)")]
  .filter((element) => element.checkVisibility({ visibilityProperty: true }))
  .map((element) => element.getAttribute("href") ?? element.textContent)"""


def shown(page, url):
    visit(page, url)
    come_to_rest(page)
    return page.evaluate(SHOWN)


@pytest.mark.parametrize(
    ("link", "giveaway"),
    [
        ("digits?scene=inside", ">99%"),
        ("digits?scene=break", ">99%"),
        ("batches?scene=race", "Done"),
        ("training?scene=train", "of these 20 right"),
        ("training?scene=overfit", "of these 30 right"),
    ],
)
def test_cover_hides_the_answer(server, page, link, giveaway):
    assert any(giveaway in words for words in shown(page, f"{server.url}/{link}"))
    assert not any(giveaway in words for words in shown(page, f"{server.url}/{link}&cover=1"))


@pytest.mark.parametrize("scene", ["train", "probe", "test", "rewind"])
def test_cover_hides_every_map_in_the_playground(server, page, scene):
    url = f"{server.url}/playground?scene={scene}"
    assert any(item.startswith("data:") for item in shown(page, url))
    assert not any(item.startswith("data:") for item in shown(page, f"{url}&cover=1"))


def saved_picture(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save picture").click()
    return Image.open(io.BytesIO(download.value.path().read_bytes()))


def test_a_saved_picture_leaves_out_the_tools_beside_it(server, page):
    visit(page, f"{server.url}/playground?scene=data")
    picture = saved_picture(page)
    assert picture.height / picture.width == pytest.approx(1.1, abs=0.05)  # the map alone


def test_a_saved_picture_wraps_its_words_as_the_page_does(server, page):
    def shape_of_the_ink(picture):
        left, top, right, bottom = picture.convert("L").point(lambda grey: grey < 200).getbbox()
        return (right - left) / (bottom - top)

    visit(page, f"{server.url}/arrays?scene=product")
    on_page = Image.open(io.BytesIO(page.locator("[data-part=picture]").screenshot()))
    assert shape_of_the_ink(saved_picture(page)) == pytest.approx(shape_of_the_ink(on_page), 0.02)


def test_an_svg_is_plain_shapes_and_text_without_knobs_and_with_its_formula_if_wanted(server, page):
    def saved(name):
        page.get_by_label("Other formats").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=name, exact=True).click()
        assert download.value.suggested_filename == "perceptron-decide.svg"
        return ElementTree.parse(download.value.path()).getroot()

    visit(page, f"{server.url}/perceptron?scene=decide")
    plain, with_formula = saved("SVG"), saved("SVG with its formula")
    names = {element.tag.partition("}")[2] for element in plain.iter()}
    assert names == {"svg", "style", "g", "rect", "path", "circle", "text"}
    assert not plain.findall(".//{*}circle[@r='10']")
    assert "b = −0.7" in plain.itertext()
    assert "(−0.7)" not in plain.itertext()
    assert "(−0.7)" in with_formula.itertext()

from tests.originals import ARTICLE
from tests.samples import write


def test_the_authors_article_is_opened_kept_and_forgotten(visit, tmp_path):
    tab = visit().open("knight")
    assert ".txt" in tab.page.get_attribute("#file", "accept")
    with tab.page.expect_file_chooser() as chooser:
        tab.page.click("#open")
    chooser.value.set_files(write(tmp_path / "KNIGHT.TXT", ARTICLE.encode("cp437")))
    tab.hears("KNIGHT.TXT is kept: the article")
    for label in ("Go on", "Quit", "Quit to the disk", "The authors' own texts"):
        tab.choose(label)
    tab.hears("Kept now: the article")
    tab.choose("Forget them")
    tab.hears("The texts are forgotten")
    assert not [key for key in tab.page.evaluate("Object.keys(localStorage)") if "originals/" in key]

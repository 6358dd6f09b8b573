import numpy as np

from core.engines.hu import HuEngine
from data.catalogue.motif import Impression, Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.recognition.matcher import Matcher


def test_motifs_without_pictures_teach_the_tree_and_those_without_a_category_do_not():
    taught = [("flora", "Kesuburan"), ("fauna", "Keberanian"), ("", "Keberanian")] * 6
    motifs = {
        str(n): Motif(str(n), str(n), category=category, impressions=(impression,))
        for n, (category, impression) in enumerate(taught)
    }
    impressions = {name: Impression(name) for _, name in taught}
    catalogue = Catalogue(1, impressions, motifs, {"photo": Picture("photo", motif="2")})
    matcher = Matcher(HuEngine(), catalogue, {"photo": np.ones(7)})
    categories = matcher.categories(matcher.result(np.ones(7)))
    assert list(categories) == ["fauna", "flora"]
    assert categories["fauna"] > 0.8

import html
import re

import pytest


@pytest.fixture
def read(client, db):
    """The words of a page's main part, as a visitor reads them."""

    def words(url, reader=client, **query):
        response = reader.get(url, query, headers={"accept-language": "en"})
        assert response.status_code == 200
        main = response.text.partition("<main")[2].partition("</main>")[0]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())

    return words

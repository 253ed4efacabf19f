import pytest
from django.template.loader import render_to_string


@pytest.mark.parametrize("status", [400, 500])
def test_the_pages_that_django_renders_with_no_request_need_no_database(status):
    page = render_to_string(f"{status}.html")
    assert f'<p class="eyebrow">{status}</p>' in page
    assert 'href="/"' in page

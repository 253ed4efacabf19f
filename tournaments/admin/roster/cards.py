from django.http import Http404, HttpRequest, HttpResponse


def cards(request: HttpRequest, pk: int = 0) -> HttpResponse:
    raise Http404

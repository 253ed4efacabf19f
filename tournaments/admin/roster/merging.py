from django.http import Http404, HttpRequest, HttpResponse


def merge(request: HttpRequest, pk: int = 0) -> HttpResponse:
    raise Http404

"""The shape of the API's errors. The server refuses some requests before the API has seen them."""

from collections.abc import Iterable

from django.http import JsonResponse

API_ROOT = "/api/"


class ApiError(Exception):
    """`field` is a path such as `sides.0.score`, or None if no one field is at fault."""

    def __init__(self, field: str | None, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.field, self.status = field, status

    def response(self) -> JsonResponse:
        return error_response([self], self.status)


def error_response(errors: Iterable[ApiError], status: int) -> JsonResponse:
    listed = [{"field": error.field, "message": str(error)} for error in errors]
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse({"errors": listed}, status=status, headers=headers)


def no_token() -> ApiError:
    words = (
        "Send a valid token as “Authorization: Bearer TOKEN”. "
        "A token for plain http does not work on HTTPS, nor the other way round."
    )
    return ApiError("Authorization", words, 401)

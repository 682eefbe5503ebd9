"""Why a request got no answer, in words."""


def reason_for(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "no whole answer within `timeout`"
    causes = (getattr(error, "details", None) or {}).get("causes")  # pyreqwest's own message is only "connection error"
    return str(causes[-1]["message"] if causes else getattr(error, "strerror", None) or error)

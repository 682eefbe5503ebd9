"""Getting response headers that are not ASCII, which the fast handler's library cannot give."""

from urllib.parse import quote

import aiohttp
from scrapy import Request
from yarl import URL

from sitemapcrawl.options import Options


async def fetch_headers(
    request: Request, headers: dict[str, str], address: str | None, options: Options
) -> list[tuple[str, str]]:
    """Names in lower case, and values with their other bytes percent-escaped, as a browser reads a Location."""
    url = URL(request.url, encoded=True)
    try:
        async with (
            aiohttp.ClientSession(trust_env=address is None, timeout=aiohttp.ClientTimeout(options.timeout)) as session,
            session.get(
                url.with_host(address) if address else url,
                headers={"Host": url.host_port_subcomponent or "", **headers},
                server_hostname=url.raw_host if url.scheme == "https" else None,
                ssl=options.verify_tls,
                proxy=request.meta.get("proxy"),
                allow_redirects=False,
            ) as response,
        ):
            printable = bytes(range(0x20, 0x7F))
            return [(name.decode("latin-1").lower(), quote(value, printable)) for name, value in response.raw_headers]
    except aiohttp.ClientError as error:
        raise OSError(str(error)) from None

"""The checks on sitemap files and their entries. They need no crawl, so `validate` runs them too."""

from sitemapcrawl.audit.check import ERROR, NOTICE, WARNING, Check

MISSING = Check(
    "sitemap-missing",
    WARNING,
    "No sitemap was found",
    why="Engines can then find pages only by following links, and learn of changes late.",
    fix="Publish a sitemap, and name it in robots.txt with a `Sitemap:` line.",
)
UNREACHABLE = Check(
    "sitemap-unreachable",
    ERROR,
    "A sitemap cannot be fetched",
    why="Engines see none of the URLs in it.",
    fix="Serve the file with status 200 and allow it in robots.txt, or stop naming it.",
)
MALFORMED = Check(
    "sitemap-malformed",
    ERROR,
    "A sitemap is not well-formed",
    why="Engines stop reading at the fault, or refuse the whole file.",
    fix="Fix the line that is named. Write the file with an XML library, which escapes `&` and closes every tag.",
)
NAMESPACE = Check(
    "sitemap-namespace",
    ERROR,
    "A sitemap has the wrong namespace",
    why="An engine may not take the file, or its extension, for what it is.",
    fix="Declare the namespace exactly as the finding gives it, with `http:`.",
)
TOO_LARGE = Check(
    "sitemap-too-large",
    ERROR,
    "A sitemap is over the limits",
    why="Engines refuse a file of over 50,000 entries or 50 MB uncompressed, or of over 1,000 news articles.",
    fix="Split it, and list the parts in a sitemap index.",
)
NESTED_INDEX = Check(
    "sitemap-nested-index",
    ERROR,
    "An index lists an index",
    why="Google does not follow an index from another index, so the URLs below it go unseen.",
    fix="List all the sitemaps in one index, or name each index in robots.txt.",
)
ENTRY_INVALID = Check(
    "entry-invalid",
    ERROR,
    "An entry breaks the protocol",
    why="Engines drop the entry, or the value that they cannot read.",
    fix="Correct the value that is named, or leave out the tag if it is optional.",
)
OUT_OF_SCOPE = Check(
    "entry-out-of-scope",
    ERROR,
    "An entry lies outside its sitemap's scope",
    why="A sitemap may list only URLs of its own scheme, host and folder, unless their site's robots.txt names it.",
    fix="List the URL as the site really serves it, or name the sitemap in that site's robots.txt.",
)
DUPLICATE = Check(
    "entry-duplicate",
    NOTICE,
    "A URL is listed more than once",
    why="It uses up room, and the entries may give different dates.",
    fix="List each URL once.",
)
HREFLANG_INVALID = Check(
    "hreflang-invalid",
    WARNING,
    "A language alternate is invalid",
    why="Engines ignore it, and may show people the page in the wrong language.",
    fix="Use an ISO 639-1 language, with an ISO 3166-1 region if need be (`en-GB`, not `en-UK`), or `x-default`. "
    "Give each code once, and list the page itself too.",
)
ROBOTS_RELATIVE = Check(
    "robots-sitemap-relative",
    WARNING,
    "robots.txt names a sitemap by a relative URL",
    why="Google ignores a `Sitemap:` line unless its URL is absolute.",
    fix="Write the full URL, with its scheme and host.",
)
SERVED_AS_HTML = Check(
    "sitemap-content-type",
    WARNING,
    "A sitemap is served as HTML",
    why="Search Console may refuse it as an HTML page, and caches or optimisers may rewrite it.",
    fix="Serve it with `Content-Type: application/xml`.",
)
MEDIA_BLOCKED = Check(
    "media-blocked",
    WARNING,
    "A listed image or video is blocked by robots.txt",
    why="Search engines cannot index a file that they may not fetch, nor show a video without its thumbnail.",
    fix="Allow the file in robots.txt, or take it out of the sitemap.",
)
UNVERIFIED = Check(
    "unverified",
    NOTICE,
    "A URL could not be checked",
    why="The server refused this crawler or did not respond in time. That is not proof that anything is broken.",
    fix="Make sure that search engines are let in. To check it, audit again more slowly or with credentials.",
)

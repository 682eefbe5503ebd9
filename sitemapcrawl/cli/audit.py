from sitemapcrawl.cli.flags import crawl_command
from sitemapcrawl.options import AUDIT

command = crawl_command("audit", AUDIT, "Audit any site's sitemaps, and write a report.")

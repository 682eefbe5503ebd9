from sitemapcrawl.cli.flags import crawl_command
from sitemapcrawl.options import SITEMAP

command = crawl_command("generate", SITEMAP, "Crawl a site and publish its sitemaps.")

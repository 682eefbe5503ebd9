<?xml version="1.0" encoding="UTF-8"?>
<!-- sitemap.xml of sitemap.xml, written by sitemapcrawl -->
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<sitemap><loc>http://127.0.0.1:9/sitemap-1.xml</loc></sitemap>
<sitemap><loc>http://127.0.0.1:9/sitemap-2.xml</loc></sitemap>
<sitemap><loc>http://127.0.0.1:9/sitemap-3.xml</loc></sitemap>
</sitemapindex>

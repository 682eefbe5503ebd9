<?xml version="1.0" encoding="UTF-8"?>
<!-- sitemap-3.xml of sitemap.xml, written by sitemapcrawl -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
<url><loc>http://127.0.0.1:9/n/4</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/5</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/6</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/7</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/8</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/9</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
</urlset>

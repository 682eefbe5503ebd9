<?xml version="1.0" encoding="UTF-8"?>
<!-- sitemap-2.xml of sitemap.xml, written by sitemapcrawl -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
<url><loc>http://127.0.0.1:9/n/18</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/19</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/1</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/20</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/21</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/22</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/23</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/24</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/2</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/3</loc><lastmod>2027-01-02T15:01:47+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
</urlset>

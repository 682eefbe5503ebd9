<?xml version="1.0" encoding="UTF-8"?>
<!-- sitemap-1.xml of sitemap.xml, written by sitemapcrawl -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
<url><loc>http://127.0.0.1:9/</loc><changefreq>daily</changefreq><priority>1.0</priority></url>
<url><loc>http://127.0.0.1:9/n/0</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/10</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/11</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/12</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/13</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/14</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/15</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/16</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
<url><loc>http://127.0.0.1:9/n/17</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
</urlset>

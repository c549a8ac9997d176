<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel><title>Sample</title>
<item><title>Markt</title><link>https://example.org/markt</link><pubDate>Di, 23 Mär 2027 10:00:00 +0100</pubDate></item>
<item><title>Feira</title><description>Hoje</description><pubDate>Seg, 22 Fev 2027 10:00:00 -0300</pubDate></item>
<item><title>Fair</title><link>https://example.org/fair</link><pubDate><time datetime="2027-03-20T10:00:00-04:00">20 March 2027 10:00</time></pubDate></item>
</channel></rss>

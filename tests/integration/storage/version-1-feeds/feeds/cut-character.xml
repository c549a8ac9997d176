<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel><title>Sample</title>
<item><title>Grüße</title><link>https://example.org/g1</link><description>Schöne Grü�</description></item>
<item><title>Käse</title><link>https://example.org/g2</link><description>Würzig</description></item>
</channel></rss>

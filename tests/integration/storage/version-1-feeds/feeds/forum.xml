<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel><title>Sample</title>
<item><guid>https://example.org/t.php?t=1&amp;sid=0123456789abcdef0123456789abcde1</guid><title>Topic 1</title><link>https://example.org/t.php?t=1&amp;sid=0123456789abcdef0123456789abcde1</link><description>Views: 11</description></item>
<item><guid>https://example.org/t.php?t=2&amp;sid=0123456789abcdef0123456789abcde2</guid><title>Topic 2</title><link>https://example.org/t.php?t=2&amp;sid=0123456789abcdef0123456789abcde2</link><description>Views: 12</description></item>
<item><guid isPermaLink="false">https://example.org/story#0</guid><title>Story</title><link>https://example.org/story</link></item>
</channel></rss>

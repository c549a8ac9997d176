<?xml version="1.0" encoding="Shift_JIS"?>
<rss version="2.0"><channel><title>Sample</title>
<item><guid>j1</guid><title>①お知らせ</title><link>https://example.org/j1</link><description>本日は休業です</description></item>
<item><title>②営業時間</title><link>https://example.org/j2</link><description>九時～五時</description></item>
<item><title>天気</title><link>https://example.org/j3</link><description>晴れ</description></item>
</channel></rss>

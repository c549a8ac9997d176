<feed xmlns="http://www.w3.org/2005/Atom"><title>Sample</title>
<entry><id>urn:1</id><title>Release 2.0</title><updated>2027-03-24T10:00:00Z</updated><link rel="http://www.iana.org/assignments/relation/alternate" href="https://example.org/2.0"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml" xml:base="https://example.org/docs/"><p>One</p><p><img src="a.png"/>Two</p></div></content></entry>
<entry><id>urn:2</id><title type="html">Less &amp;lt; more</title><updated>2027-03-14-05:00</updated><link rel="enclosure" href="https://example.org/talk.mp3"/><source><author><name>Desk</name></author></source></entry>
</feed>

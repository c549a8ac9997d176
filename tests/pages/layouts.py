"""Lists as different kinds of site lay them out, inside what surrounds them on a real page."""

TITLES = [
    "Water off in Mill Lane on Friday",
    "Market moves to the harbour",
    "New hours for the library",
    "Bridge closed for repairs",
    "Choir seeks tenors",
]
TEXT = "The council has looked into the matter, and tells all residents what they need to know."
_SECTIONS = (
    *("Council and democracy", "Bins, waste and recycling", "Schools and learning", "Jobs"),
    *("Planning and building control", "Parking", "Libraries and archives", "Contact us"),
    *("Births, deaths and marriages", "Roads and pavements", "Housing", "Business rates"),
)
_LINKS = "".join(f"<li><a href='/s/{n}'>{name}</a></li>" for n, name in enumerate(_SECTIONS))


def modern(body):
    return (
        f"<title>Town</title><header><nav><ul>{_LINKS}</ul></nav></header><main><h1>News</h1>{body}"
        f"</main><aside><h2>Popular</h2><ul>{_LINKS}</ul></aside><footer><ul>{_LINKS}</ul></footer>"
    )


def old_fashioned(body):
    """Nothing says which list is the menu."""
    return (
        f"<title>Town</title><div id='left'><ul>{_LINKS}</ul></div><div id='right'><h1>News</h1>"
        f"{body}<div>Town hall, 1 High Street. <a href='/imprint'>Imprint</a></div></div>"
    )


def _each(row, titles, **named):
    """A row keeps its number and its day when others come and go, but not its place."""
    numbers = (20 - TITLES.index(title) for title in titles)
    return "".join(
        row.format(title=title, n=n, place=place, zebra=("odd", "even")[place % 2], **named)
        for place, (title, n) in enumerate(zip(titles, numbers, strict=True))
    )


def _layout(around, row):
    return lambda titles: around.format(_each(row, titles, text=TEXT))


LAYOUTS = {
    "table of files": _layout(
        "<table><tr><th>No.</th><th>Date</th><th>Subject</th><th>File</th></tr>{}</table>",
        "<tr class='{zebra}'><td>{place}</td><td>{n}.03.2027</td><td>{title}</td>"
        "<td><a href='/n/{n}.pdf'>Download (PDF, 120 KB)</a></td></tr>",
    ),
    "table with no links": _layout(
        "<table class='dates'><thead><tr><td>When</td><td>What</td></tr></thead>{}</table>",
        "<tr id='row-{place}'><td>{n}/03/2027</td><td>{title}</td></tr>",
    ),
    "headings": _layout(
        "<div class='text'>{}</div>",
        "<h2>{title}</h2><p>March {n}, 2027</p><h3>Details</h3><ul><li>{text}</li>"
        "<li>See <a href='/rules'>the rules that apply</a> for more about it.</li></ul>",
    ),
    "shop grid": _layout(
        "<div class='grid'>{}</div>",
        "<div class='col-6 tile tile--{zebra}'><a href='/n/{n}'><img data-src='/p/{n}.jpg'"
        " src='data:,'><span class='badge'>New</span><span class='name'>{title}</span></a>"
        "<span class='old-price'>€99.00</span><span class='price'>€{n}.50</span>"
        "<span class='rating-count'>({place})</span><button>Add to cart</button></div>",
    ),
    "WordPress": _layout(
        "<div id='loop'>{}<div class='pagination'><a href='/page/2'>Older posts</a></div></div>",
        "<article id='post-{n}' class='post-{n} post type-post category-{zebra}'><header>"
        "<a rel='category tag' href='/category/town'>Life in the town</a>"
        "<h2 class='entry-title'><a href='/n/{n}'>{title}</a></h2></header><div class='entry-meta'>"
        "<time datetime='2027-03-{n}T00:00:00Z'>{place} days ago</time> by <a href='/author/ann'>"
        "Ann</a></div><p>{text} <a href='/n/{n}#more'>Read more</a></p>"
        "<a href='/n/{n}#comments'>{place} comments</a></article>",
    ),
    "adverts between": _layout(
        "<ul class='feed'>{}</ul>",
        "<li class='entry'><a href='/n/{n}'>{title}</a> <span>{n} March 2027</span></li>"
        "<li class='entry'><span>Anzeige</span><a href='//shop.example/{place}'>Buy this thing"
        " number {place} at once</a></li>",
    ),
    "terms": _layout(
        "<dl>{}</dl>", "<dt>2027-03-{n}</dt><dd><a href='/n/{n}'>{title}</a><br>{text}</dd>"
    ),
    "lines": _layout("<p>{}</p>", "{n}.3.2027 <a href='/n/{n}'>{title}</a><br>"),
    "accordion": _layout(
        "<div class='notices'>{}</div>",
        "<details><summary>{title}</summary><p>{n}. März 2027</p><p>{text}</p></details>",
    ),
    "cards of a framework": _layout(
        "<div class='css-1x2y flex md:grid'>{}</div>",
        "<a class='Card_card__a1B2c' href='/n/{n}'><div><p>Notice</p><p>{title}</p>"
        "<p>Mar {n}, 2027 · {place} views</p></div></a>",
    ),
    "table with a second link": _layout(
        "<table><tr><th>Post</th><th>Department</th><th>Closes</th></tr>{}</table>",
        "<tr><td><a href='/n/{n}'>{title}</a></td><td><a href='/works'>Department of public works"
        " and roads</a></td><td>{n} March 2027</td></tr>",
    ),
    "views of Drupal": _layout(
        "<div class='view js-view-dom-id-8f2a'><div class='view-content'>{}</div></div>",
        "<div class='views-row views-row-{place} views-row-{zebra}'><div class='views-field'>"
        "<span>{n} March 2027</span></div><div class='views-field views-field-title'><span>"
        "<a href='/n/{n}'>{title}</a></span></div></div>",
    ),
    "table in a table": _layout(
        "<table><tr><td><img src='logo.gif'></td><td><table>{}</table></td></tr></table>",
        "<tr><td><font><b>{n}.03.27</b></font></td><td><font><a href='/n/{n}'>{title}</a></font>"
        "</td></tr><tr><td colspan='2'><hr></td></tr>",
    ),
    "plain notices": _layout("<ul>{}</ul>", "<li>{n}.03.2027: {title}</li>"),
    "events": _layout(
        "<div class='events'>{}</div>",
        "<div class='event'><div class='when'>Sat, {n} Mar 2027</div><div><h3>{title}</h3>"
        "<p>{text}</p><a href='/n/{n}'>More</a></div></div>",
    ),
}

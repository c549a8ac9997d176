"""Every language says what English says, in Home Assistant and on the card and the page."""

import json
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
from homeassistant.util import slugify

from custom_components import feedwatch

FOLDER = Path(feedwatch.__file__).parent
JSON, JS = FOLDER / "translations", FOLDER / "www" / "translations"
LANGUAGES = sorted({path.stem for folder in (JSON, JS) for path in folder.iterdir()} - {"en"})
FILES = [file for one in LANGUAGES for file in (JSON / f"{one}.json", JS / f"{one}.js")]
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
# Placeholders, and what a user has to type as it is: `id`, device_id, trigger.item.title.
VERBATIM = re.compile(r"\{\w+\}|`\w+`|\b[a-z]+(?:[._][a-z]+)+")
PRINT_MODULE = "import(process.argv[1]).then(file => console.log(JSON.stringify(file.default)))"

each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)


def flatten(tree, prefix=""):
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", [value]


@cache
def texts_of(file):
    """Each key's texts: one, or its plural forms."""
    if file.suffix == ".json":
        return dict(flatten(json.loads(file.read_text())))
    if not shutil.which("node"):
        pytest.skip("Reading the words of the card needs Node.js")
    words = json.loads(subprocess.check_output(["node", "-e", PRINT_MODULE, file.as_uri()]))
    forms = {
        key: word if isinstance(word, dict) else {"other": word} for key, word in words.items()
    }
    assert all({"other"} <= one.keys() <= PLURAL_FORMS for one in forms.values())
    return {key: list(one.values()) for key, one in forms.items()}


def pairs_of(file):
    """Each text with its key and its English."""
    english = texts_of(file.with_stem("en"))
    return [
        (key, english[key][-1], text)
        for key, texts in texts_of(file).items()
        if key in english
        for text in texts
    ]


def test_the_languages():
    assert set(LANGUAGES) >= {"de", "es", "fr", "nl"}


@each_file
def test_the_keys_are_those_of_english(file):
    assert texts_of(file).keys() == texts_of(file.with_stem("en")).keys()


@each_file
def test_placeholders_and_names_to_type_are_those_of_english(file):
    for key, english, text in pairs_of(file):
        assert sorted(VERBATIM.findall(text)) == sorted(VERBATIM.findall(english)), key
        for mark in ("{", "}", "**{", "}**", "\n"):
            assert text.count(mark) == english.count(mark), key


@each_file
def test_no_sentence_is_empty_or_left_in_english(file):
    for key, english, text in pairs_of(file):
        assert text.strip(), key
        assert text != english or len(english.split()) < 4 or key == "title", key


@each_file
def test_a_quoted_label_is_quoted_as_it_is_translated(file):
    pairs = pairs_of(file)
    for key, english, text in pairs:
        for quoted in re.findall("“(.*?)”", english):
            labels = {label for _, original, label in pairs if original == quoted}
            assert not labels or any(label in text for label in labels), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_home_assistant_can_format_each_text(language):
    """In its message format, a straight apostrophe can quote a placeholder, and < opens a tag."""
    for key, _, text in pairs_of(JSON / f"{language}.json"):
        assert not re.search("['<]", text), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_entities_of_a_platform_get_distinct_ids(language):
    for entities in json.loads((JSON / f"{language}.json").read_text())["entity"].values():
        assert len({slugify(one["name"]) for one in entities.values()}) == len(entities)


@pytest.mark.parametrize(
    ("language", "latest", "reason"),
    [
        ("de", "neuester_eintrag", "Der Server hat mit einem Fehler geantwortet"),
        ("es", "ultima_entrada", "El servidor respondió con un error"),
        ("fr", "derniere_entree", "Le serveur a répondu par une erreur"),
        ("nl", "nieuwste_item", "De server antwoordde met een fout"),
    ],
)
async def test_new_ids_and_messages_follow_the_installation(
    home, internet, news, language, latest, reason
):
    await home.add(news)
    await home.hass.config.async_update(language=language)
    await home.restart()
    await home.add(other := internet.site("Other", "Storm"))
    assert home.state("sensor.news_latest") == "Old 2"
    assert home.state(f"sensor.other_{latest}") == "Storm"
    other.answer(500)
    await home.poll()
    messages = [one.attributes.get("message") for one in home.hass.states.async_all()]
    assert f"{reason} (HTTP 500)" in messages

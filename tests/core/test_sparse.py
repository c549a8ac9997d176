import gc

from custom_components.feedwatch.core.identity import recognise
from custom_components.feedwatch.core.memory import Memory
from custom_components.feedwatch.core.settings import IdentifyBy, Settings
from custom_components.feedwatch.core.skim import skim
from custom_components.feedwatch.core.sparse import Sparse

from .builders import document, stories


def test_gives_back_every_kind_of_entry_each_time():
    items = stories(1, 200)
    known = {entry.digest for entry in document(items).entries[10:20]}
    entries = skim(Settings(url=""), document(items, known).entries)
    assert len({(not entry.item, not entry.marks) for entry in entries}) == 3
    sparse = Sparse(entries)
    assert tuple(sparse) == tuple(sparse) == entries


def test_known_items_give_the_garbage_collector_nothing_to_watch():
    items = stories(1, 2000)
    memory = recognise(document(items), Memory(), IdentifyBy.AUTO).memory
    entries = document(items, set(memory.known_digests())).entries
    gc.collect()
    before = len(gc.get_objects())
    held = Sparse(entries), memory.present_by_digest()
    del entries
    gc.collect()
    assert len(held[1]) == 2000
    assert len(gc.get_objects()) < before - 1900

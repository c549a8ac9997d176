"""A Home Assistant in this process, with real storage, that can be stopped and started again."""

import json
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing

from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.config import async_hass_config_yaml
from homeassistant.core_config import async_process_ha_core_config
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import label_registry as lr
from homeassistant.setup import async_setup_component

DOMAIN = "feedwatch"
CORE = {"time_zone": "Europe/Berlin", "country": "DE"}
EVENTS = (
    *("new_item", "new_batch", "item_updated", "item_ended"),
    *("delivery_sent", "delivery_retrying", "delivery_failed"),
)


class Home:
    """`events` and `calls` gather over all runs. The action `test.record` adds to `calls`."""

    def __init__(self, folder, clock):
        self.folder, self.clock = folder, clock
        self.hass = None
        self.config = {}
        self.events = defaultdict(list)
        self.calls = []
        self.actions = {"test.record": self.calls.append}

    async def start(self, *, finish=True, write_config=True):
        if write_config:
            self.write_config()
        self.hass = hass = core.HomeAssistant(str(self.folder))
        hass.config.skip_pip = True
        loader.async_setup(hass)
        hass.config_entries = config_entries.ConfigEntries(hass, {})
        await bootstrap.async_load_base_functionality(hass)
        await async_process_ha_core_config(hass, CORE)
        for name in EVENTS:
            hass.bus.async_listen(f"{DOMAIN}_{name}", self._listener(self.events[name]))
        for action, handler in self.actions.items():
            self.register(action, handler)
        config = await async_hass_config_yaml(hass)
        ours = [DOMAIN] if hass.config_entries.async_entries(DOMAIN) else []
        for domain in ("homeassistant", *ours, "automation", *self.config):
            assert await async_setup_component(hass, domain, config)
        if finish:
            await hass.async_start()
        await self.clock.settle()

    async def stop(self):
        await self.clock.finish(self.hass.async_stop(force=True))
        del self.hass.loop._shutdown_run_callback_threadsafe
        for timer in self.clock.timers():
            timer.cancel()

    async def restart(self, down=10):
        await self.stop()
        self.clock.jump(down)
        await self.start()

    def copy_disk(self):
        shutil.copytree(self.folder / ".storage", self.folder / "copy")

    async def cut_power(self, down=10, *, copied=False):
        """Start again from what Feedwatch has on disk at this moment, or had at `copy_disk`."""
        storage, copy = self.folder / ".storage", self.folder / "copy"
        if not copied:
            self.copy_disk()
        await self.stop()
        for path in storage.glob(f"{DOMAIN}.*"):
            path.unlink()
        for path in copy.glob(f"{DOMAIN}.*"):
            shutil.move(path, storage)
        shutil.rmtree(copy)
        self.clock.jump(down)
        await self.start()

    async def reload(self):
        await self.clock.finish(self.hass.config_entries.async_reload(self.entry.entry_id))

    async def set_disabled(self, disabled):
        by = config_entries.ConfigEntryDisabler.USER if disabled else None
        entries = self.hass.config_entries
        await self.clock.finish(entries.async_set_disabled_by(self.entry.entry_id, by))

    async def set_up(self):
        flows = self.hass.config_entries.flow
        form = await flows.async_init(DOMAIN, context={"source": "user"})
        result = await flows.async_configure(form["flow_id"], {})
        await self.clock.settle()
        return result

    def register(self, action, handler, **options):
        """Add an action as another integration would, now and after each restart."""
        self.actions[action] = handler

        async def handle(call):
            result = handler(call)
            return await result if hasattr(result, "__await__") else result

        self.hass.services.async_register(*action.split("."), handle, **options)

    async def automate(self, *automations):
        await self.configure("automation", list(automations))

    async def configure(self, domain, config):
        self.config[domain] = config
        self.write_config()
        await self.call(f"{domain}.reload")

    async def import_sites(self, *sites):
        outlines = "".join(f"<outline text='{one.title}' xmlUrl='{one.url}'/>" for one in sites)
        return await self.call("import_opml", opml=f"<opml><body>{outlines}</body></opml>")

    def label(self, name, *device_ids):
        label_id = lr.async_get(self.hass).async_create(name).label_id
        for device_id in device_ids:
            self.devices.async_update_device(device_id, labels={label_id})
        return label_id

    async def call(self, action, /, user=None, **data):
        """Call an action, of Feedwatch if it names no other, and let its effects settle."""
        domain, _, name = action.rpartition(".")
        services = self.hass.services
        domain = domain or DOMAIN
        responds = services.supports_response(domain, name) is not core.SupportsResponse.NONE
        context = core.Context(user_id=user and user.id)
        return await self.clock.finish(
            services.async_call(domain, name, data, True, context, return_response=responds)
        )

    async def add(self, site, **settings):
        """Add a feed that announces nothing old, and return its device id."""
        settings = {"url": site.url, "existing_items": "none"} | settings
        return (await self.call("add_feed", **settings))["device_id"]

    async def poll(self):
        """Poll all feeds now."""
        await self.clock.wait(10)
        await self.call("refresh")
        await self.clock.wait(len(self.entry.subentries))

    async def user(self, *, admin):
        if not any(user.is_owner for user in await self.hass.auth.async_get_users()):
            await self.hass.auth.async_create_user("Owner")
        group = "system-admin" if admin else "system-users"
        return await self.hass.auth.async_create_user("User", group_ids=[group])

    @property
    def entry(self):
        return self.hass.config_entries.async_entries(DOMAIN)[0]

    @property
    def devices(self):
        return dr.async_get(self.hass)

    @property
    def own_device(self):
        return self.entities.async_get("calendar.feedwatch_outbox").device_id

    @property
    def names(self):
        return [one.title for one in self.entry.subentries.values()]

    @property
    def entities(self):
        return er.async_get(self.hass)

    @property
    def titles(self):
        """Of all items that were announced."""
        return [item["title"] for item in self.events["new_item"]]

    @property
    def recorded(self):
        return [call.data["message"] for call in self.calls]

    @property
    def repairs(self):
        issues = ir.async_get(self.hass).issues.values()
        return {one.translation_key: one for one in issues if one.domain == DOMAIN and one.active}

    def state(self, entity_id):
        return self.hass.states.get(entity_id).state

    def attributes(self, entity_id):
        return self.hass.states.get(entity_id).attributes

    def file(self, pattern):
        (path,) = (self.folder / ".storage").glob(f"{DOMAIN}.{pattern}")
        return path

    def rows(self, table):
        with closing(sqlite3.connect(f"file:{self.file('db')}?mode=ro", uri=True)) as db:
            return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    def written(self):
        """Our files, but for the database's shared memory. Each write changes what this returns."""
        paths = self.folder.glob(f".storage/{DOMAIN}.*")
        stats = {path.name: path.stat() for path in paths if not path.name.endswith("-shm")}
        return {name: (stat.st_ino, stat.st_mtime_ns, stat.st_size) for name, stat in stats.items()}

    def write_config(self):
        (self.folder / "configuration.yaml").write_text(json.dumps(self.config))

    @staticmethod
    def _listener(events):
        return core.callback(lambda event: events.append(event.data))

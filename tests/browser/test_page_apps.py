"""The page's Apps view."""

import httpx
from playwright.sync_api import expect

from .sidebar_page import SidebarPage


def test_any_user_makes_an_app_password_sees_its_use_and_deletes_it(home, guest_page):
    reader = SidebarPage(guest_page).go("/apps")
    expect(reader.element.get_by_text("You have no app password.")).to_be_visible()
    reader.button("New app password").click()
    reader.dialog.get_by_label("Name").fill("Tablet")
    reader.press("Add")
    password, address, username = (
        reader.dialog.get_by_role("textbox", name=name).input_value()
        for name in ("Password", "Address", "User name")
    )
    reader.confirm("Close")
    row = reader.element.get_by_role("listitem").filter(has_text="Tablet")
    expect(row).to_contain_text("Last used: never")

    def log_in():
        login = {"Email": username, "Passwd": password}
        url = f"{address}/accounts/ClientLogin"
        return httpx.post(url, data=login, trust_env=False, timeout=60).status_code

    assert log_in() == 200
    expect(row).not_to_contain_text("never")
    guest_page.go_forward()
    expect(reader.dialog).to_have_count(0)

    row.get_by_role("button", name="Delete").click()
    reader.confirm("Delete")
    expect(row).to_have_count(0)
    assert log_in() == 401

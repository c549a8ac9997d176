"""A user who is no administrator."""

import time

import httpx


def add_guest(home):
    """Add the user, log in, and return tokens like those of `home.tokens()`."""
    login, client = {"username": "guest", "password": home.password}, {"client_id": f"{home.url}/"}
    user = home.client.command("config/auth/create", name="Guest", group_ids=["system-users"])
    home.client.command(
        "config/auth_provider/homeassistant/create", user_id=user["user"]["id"], **login
    )
    with httpx.Client(base_url=home.url, trust_env=False, timeout=60) as http:
        start = client | {"handler": ["homeassistant", None], "redirect_uri": f"{home.url}/"}
        flow_id = http.post("/auth/login_flow", json=start).json()["flow_id"]
        code = http.post(f"/auth/login_flow/{flow_id}", json=client | login).json()["result"]
        grant = {"grant_type": "authorization_code", "code": code}
        tokens = http.post("/auth/token", data=client | grant).json()
    expires = (time.time() + tokens["expires_in"]) * 1000
    return tokens | {"hassUrl": home.url, "clientId": client["client_id"], "expires": expires}

"""Just enough of Discord on 127.0.0.1 for a real process: for races, kills, retries and load."""

import asyncio
import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

APP, TOKEN = 900, "loopback.token.never-real"
EVERYONE = 1024 | 2048  # view and send
MANAGE_SERVER = 32


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def server_id(number):
    """Give an id whose shard is the number, modulo the count."""
    return (1000 + number) << 22


def _json(body, status=200, **headers):
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def walk(parent):
    """Yield every component of a message, however deep."""
    for child in filter(None, (*parent.get("components", ()), parent.get("accessory"))):
        yield child
        yield from walk(child)


def text_of(message):
    return message.get("content") or "\n".join(
        it["content"] for it in walk(message) if "content" in it
    )


@dataclass
class Sent:
    """An interaction, and the messages that answered it."""

    payload: dict
    at: float = field(default_factory=time.perf_counter)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float = 0
    kind: int = 0
    data: dict = None
    messages: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(map(text_of, self.messages))


@dataclass
class Fault:
    path: str
    method: str = ""
    status: int = 0
    code: int = 0
    delay: float = 0
    drops: bool = False
    times: int = 1
    hits: int = 0
    body: dict = field(default_factory=dict)


class Gateway:
    def __init__(self, servers=1):
        self.servers = [server_id(number) for number in range(servers)]
        self.sockets, self.shard_count = {}, 1
        self.sent, self.messages, self.faults = {}, {}, []
        self.files = {}
        self.left = set()  # people who are in no server
        self.missed, self.refuses_sockets = [], 0
        self.syncs = self.resumes = 0
        self.installs, self.commands = "01", []  # to servers and to users; as last synced
        self._ids, self._sequence = itertools.count(10**17), itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 1024 * 1024)
        app.add_routes(
            [
                web.get("/gateway", self._socket),
                web.get("/files/{number}", self._file),
                web.route("*", "/api/{path:.*}", self._rest),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _socket(self, request):
        if self.refuses_sockets:
            self.refuses_sockets -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            said = frame.json()
            if said["op"] == 1:
                await socket.send_json({"op": 11})
            elif said["op"] == 2:
                self.intents = said["d"]["intents"]
                await self._identify(socket, *said["d"].get("shard", (0, 1)))
            elif said["op"] == 6:
                for payload in self.missed:
                    await self._dispatch(socket, "INTERACTION_CREATE", payload)
                await self._dispatch(socket, "RESUMED", {})
                self.sockets[int(said["d"]["session_id"])] = socket
                self.resumes += 1
        return socket

    async def _identify(self, socket, shard, count):
        self.shard_count = count
        servers = [it for it in self.servers if (it >> 22) % count == shard]
        ready = {
            "user": user(APP),
            "guilds": [{"id": str(it), "unavailable": True} for it in servers],
            "session_id": str(shard),
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": [shard, count],
            "application": {"id": str(APP), "flags": 0},
        }
        await self._dispatch(socket, "READY", ready)
        for server in servers:
            everyone = {"id": str(server), "name": "@everyone", "permissions": str(EVERYONE)}
            guild = {"id": str(server), "name": "A server", "owner_id": "1", "unavailable": False}
            guild |= {"roles": [everyone], "channels": [self._channel(server)], "member_count": 3}
            await self._dispatch(socket, "GUILD_CREATE", guild)
        self.sockets[shard] = socket

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def event(self, name, data, shard=0):
        await self._dispatch(self.sockets[shard], name, data)

    @staticmethod
    def _channel(server):
        return {
            "id": str(server + 1),
            "type": 0,
            "name": "table",
            "position": 0,
            "permission_overwrites": [],
        }

    def forget(self):
        """Drop the record of what has been said, which a long run has no room for."""
        self.sent.clear()
        self.messages.clear()

    def fail(self, path, **how):
        self.faults.append(Fault(path, **how))
        return self.faults[-1]

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["number"]])

    async def _rest(self, request):
        path = "/" + request.match_info["path"]
        if request.content_type.startswith("multipart"):
            form = await request.post()
            body = json.loads(form["payload_json"])
        else:
            body = await request.json() if request.can_read_body else {}
        for fault in self.faults:
            fits = re.search(fault.path, path) and fault.method in ("", request.method)
            if fits and fault.hits < fault.times:
                fault.hits += 1
                await asyncio.sleep(fault.delay)
                if fault.drops:
                    request.transport.close()
                    return web.Response()
                if fault.status:
                    error = {"code": fault.code, "message": "injected", "retry_after": 0.05}
                    return _json(error | fault.body, fault.status, Via="1.1 loopback")
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        answer = self._answer(path.split("/")[1:], body)
        is_unwanted = path.endswith("/callback") and "with_response" not in request.query
        return web.Response(status=204) if is_unwanted and answer.status == 200 else answer

    def _answer(self, path, body):
        match path:
            case ["interactions", interaction, _, "callback"]:
                return self._callback(self.sent[interaction], body)
            case ["webhooks", _, token]:
                sent = self.sent[token]
                sent.messages.append(self._post(sent.payload["channel_id"], body))
                return _json(sent.messages[-1])
            case ["webhooks", _, token, "messages", "@original"]:
                return _json(self._edit(self.sent[token].messages[0], body))
            case ["channels", channel, "messages"]:
                return _json(self._post(channel, body))
            case ["users", "@me", "channels"]:
                person = body["recipient_id"]
                return _json({"id": str(person), "type": 1, "recipients": [user(person)]})
            case ["guilds", _, "members", person] if int(person) in self.left:
                return _json({"code": 10007, "message": "Unknown Member"}, 404)
            case ["guilds", _, "members", person]:
                return _json({"user": user(person), "roles": [], "flags": 0})
            case ["users", "@me"]:
                return _json(user(APP))
            case ["oauth2", "applications", "@me"]:
                about = {"id": str(APP), "name": "rollunder", "description": "", "icon": None}
                flags = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
                installs = {"integration_types_config": {it: {} for it in self.installs}}
                return _json(about | flags | installs | {"owner": user(1), "flags": 0})
            case ["applications", _, "commands"]:
                if isinstance(body, list):  # a request for them has none
                    self.syncs, self.commands = self.syncs + 1, body
                return _json([])
        return _json({"code": 0, "message": "no such route"}, 404)

    def _callback(self, sent, body):
        if sent.kind:
            return _json({"code": 40060, "message": "already answered"}, 400)
        sent.kind, sent.data = body["type"], body.get("data") or {}
        if sent.kind in (4, 5):
            sent.messages.append(self._post(sent.payload["channel_id"], sent.data))
        elif sent.kind in (6, 7):
            sent.messages.append(
                self._edit(self.messages[sent.payload["message"]["id"]], sent.data)
            )
        sent.seconds = time.perf_counter() - sent.at
        sent.answered.set()
        answer = {"interaction": {"id": sent.payload["id"], "type": sent.payload["type"]}}
        if sent.kind in (4, 7):
            answer["resource"] = {"type": sent.kind, "message": sent.messages[0]}
        return _json(answer)

    def _post(self, channel, body):
        message = {
            "id": str(next(self._ids)),
            "channel_id": channel,
            "author": user(APP),
            "type": 0,
        }
        message |= {"content": "", "embeds": [], "components": [], "attachments": [], "flags": 0}
        message |= {"mentions": [], "mention_roles": [], "mention_everyone": False, "pinned": False}
        message |= {"tts": False, "edited_timestamp": None}
        self.messages[message["id"]] = message
        return self._edit(message, body)

    @staticmethod
    def _edit(message, body):
        message |= {
            key: body[key]
            for key in ("content", "embeds", "components", "flags")
            if body.get(key) is not None
        }
        return message

    def in_channel(self, channel):
        """List what everyone in a channel sees. A DM channel has its person's id."""
        found = (it for it in self.messages.values() if it["channel_id"] == str(channel))
        return [it for it in found if not it["flags"] & 64]

    async def interact(self, person, kind, data, server=0, manager=False, **more):
        """Send an interaction. Person 1 manages every server; with no server it is in a DM."""
        number = str(next(self._ids))
        payload = {
            "id": number,
            "token": number,
            "application_id": str(APP),
            "type": kind,
            "data": data,
        }
        payload |= {"version": 1, "attachment_size_limit": 10 * 1024 * 1024}
        if server is None:
            channel = {"id": str(person), "type": 1, "recipients": [user(person)]}
            payload |= {"user": user(person)}
        else:
            channel = self._channel(self.servers[server])
            permissions = EVERYONE | (MANAGE_SERVER if manager or person == 1 else 0)
            member = {
                "user": user(person),
                "roles": [],
                "permissions": str(permissions),
                "flags": 0,
            }
            payload |= {"guild_id": str(self.servers[server]), "member": member}
            payload["authorizing_integration_owners"] = {"0": payload["guild_id"]}
        self.sent[number] = Sent(payload | {"channel": channel, "channel_id": channel["id"]} | more)
        await self.repeat(self.sent[number])
        return self.sent[number]

    async def repeat(self, sent):
        if not self.sockets:
            self.missed.append(sent.payload)
            return
        shard = (int(sent.payload.get("guild_id", 0)) >> 22) % self.shard_count
        await self.event("INTERACTION_CREATE", sent.payload, shard)

    async def start_command(self, person, name, words=None, server=0, focused=False, **more):
        options = (
            []
            if words is None
            else [{"name": "words", "type": 3, "value": words, "focused": focused}]
        )
        name, _, verb = name.partition(" ")
        options = [{"name": verb, "type": 1, "options": options}] if verb else options
        data = {"id": "1", "name": name, "type": 1, "options": options}
        return await self.interact(person, 4 if focused else 2, data, server, **more)

    async def start_upload(self, person, name, file_name, text, server=0, **more):
        number = str(next(self._ids))
        self.files[number] = text.encode()
        url = f"http://127.0.0.1:{self.port}/files/{number}"
        file = {"id": number, "filename": file_name, "size": len(self.files[number]), "url": url}
        option = {"name": "file", "type": 11, "value": number}
        resolved = {"attachments": {number: file | {"proxy_url": url}}}
        return await self.start_with(person, name, option, resolved, server, **more)

    async def start_with(self, person, name, option, resolved, server=0, **more):
        """Start a subcommand whose option is picked, and not typed."""
        name, verb = name.split()
        options = [{"name": verb, "type": 1, "options": [option]}]
        data = {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}
        return await self.interact(person, 2, data, server, **more)

    async def start_press(self, person, message, label, server=0):
        buttons = (it for it in walk(message) if "label" in it)
        custom_id = next(button["custom_id"] for button in buttons if button["label"] == label)
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.interact(person, 3, data, server, message=json.loads(json.dumps(message)))

    async def command(self, *arguments, **more):
        return await answered(await self.start_command(*arguments, **more))

    async def press(self, *arguments, **more):
        return await answered(await self.start_press(*arguments, **more))


async def answered(sent, seconds=30):
    await asyncio.wait_for(sent.answered.wait(), seconds)
    # On a slow machine the first answer may be a defer.
    if sent.kind == 5:
        await until(
            lambda: any(text_of(message) not in ("", "🎲") for message in sent.messages), seconds
        )
    return sent


async def until(condition, seconds=30):
    """Wait for something to become true, and give it."""
    for _ in range(seconds * 100):
        if found := condition():
            return found
        await asyncio.sleep(0.01)
    raise TimeoutError

"""Uses Cloudinary's SDK as an app would, with nothing set but CLOUDINARY_URL, and prints what it was told."""
import io
import json
import os
import queue
import threading
import urllib.error
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer

import cloudinary
from cloudinary import api, exceptions, uploader, utils

seen = {}


def fetched(url):
    try:
        return len(urllib.request.urlopen(url).read())
    except urllib.error.HTTPError as error:
        return error.code


def brief(answer):
    return [answer.get(key) for key in ("public_id", "resource_type", "format", "width")] + [fetched(answer["url"])]


def ids(answer):
    return [resource["public_id"] for resource in answer["resources"]]


def error_of(call):
    try:
        call()
    except exceptions.Error as error:
        return [type(error).__name__, str(error)]


api.create_upload_preset(name="open", unsigned=True, folder="inbox")
seen["uploads"] = {
    "signed": brief(uploader.upload("a.png", public_id="pets/é & co", tags=["a", "b"], context={"alt": "a=b|c"})),
    "unsigned": brief(uploader.unsigned_upload("a.png", "open", public_id="a")),
    "streamed": brief(uploader.upload(io.BytesIO(open("a.mp4", "rb").read()), public_id="clip", resource_type="auto")),
    "chunked": brief(uploader.upload_large("a.mp4", resource_type="video", folder="big", public_id="a", chunk_size=4000)),
    "raw": brief(uploader.upload("a.txt", resource_type="raw", use_filename=True, unique_filename=False)),
}

seen["kept"] = uploader.upload("b.jpg", public_id="inbox/a", overwrite=False)["format"]
seen["overwritten"] = uploader.upload("b.jpg", public_id="inbox/a", overwrite=True, invalidate=True)["format"]
seen["renamed"] = uploader.rename("inbox/a", "pets/dogs/rex")["public_id"]
uploader.add_tag("dog", ["pets/dogs/rex"])
uploader.remove_tag("a", ["pets/é & co"])
uploader.add_context({"caption": "Café"}, ["pets/é & co"])
described = api.resource("pets/é & co")
seen["described"] = [described["tags"], described["context"]]

first = api.resources(max_results=1)
seen["pages"] = [ids(first), ids(api.resources(max_results=1, next_cursor=first["next_cursor"]))]
seen["folders"] = [[folder["path"] for folder in found["folders"]] for found in (api.root_folders(), api.subfolders("pets"))]
seen["found"] = ids(cloudinary.Search().expression("folder:pets/* AND tags=dog").sort_by("public_id").execute())

heard = queue.Queue()


class Listener(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        heard.put((body, int(self.headers["X-Cld-Timestamp"]), self.headers["X-Cld-Signature"]))
        self.send_response(200)
        self.end_headers()


server = HTTPServer(("127.0.0.1", 0), Listener)
threading.Thread(target=server.serve_forever, daemon=True).start()
for kind in ("private", "authenticated"):
    uploader.upload("a.png", public_id="secret", type=kind, notification_url=f"http://127.0.0.1:{server.server_port}")
    urls = [utils.cloudinary_url("secret", type=kind, sign_url=is_signed)[0] for is_signed in (True, False)]
    urls.append(utils.private_download_url("secret", "png", type=kind))
    is_ours = utils.verify_notification_signature(*heard.get(timeout=int(os.environ["TEST_WAIT_SECONDS"])))
    seen[kind] = [fetched(url) for url in urls] + [is_ours]

seen["destroyed"] = [uploader.destroy("pets/dogs/rex")["result"], uploader.destroy("pets/dogs/rex")["result"]]
seen["deleted"] = api.delete_resources(["clip", "big/a"], resource_type="video")["deleted"]
seen["errors"] = [error_of(lambda: api.resource("clip")), error_of(lambda: uploader.upload("a.png", ocr="adv_ocr"))]
print(json.dumps(seen))

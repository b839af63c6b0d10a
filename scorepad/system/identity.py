"""What phones know this server by. Backups hold it, so that another computer can take over."""

import json
import re
import secrets
import string
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from journal.whole_files import write_whole

FILE_NAME = "identity.json"
_RANDOM_LETTERS = 8


@dataclass(frozen=True)
class Identity:
    name: str  # It is random, so that no machine on another network has it.
    # Cookies ignore ports, so with one name the demo would sign people out of their real journal.
    cookie: str
    port: int = 0  # The first that the launcher found, once it has found one.

    @classmethod
    def of(cls, data_folder: Path) -> Self:
        """Makes one on first use. Raises ValueError if its file is damaged."""
        if not (data_folder / FILE_NAME).exists():
            letters = string.ascii_lowercase + string.digits
            random = "".join(secrets.choice(letters) for _ in range(_RANDOM_LETTERS))
            # Browsers that signed in before there was this file have a cookie of this name.
            cookie = f"tallynight_{zlib.crc32(bytes(data_folder)):08x}"
            cls(f"tallynight-{random}.local", cookie).save_in(data_folder)
        return cls.from_json((data_folder / FILE_NAME).read_bytes())

    @classmethod
    def from_json(cls, content: bytes) -> Self:
        """Raises ValueError. The name and the cookie go into headers, so they are checked."""
        match json.loads(content):
            case {"name": str(name), "cookie": str(cookie), "port": int(port)} if (
                re.fullmatch(r"[a-z0-9-]{1,63}\.local", name)
                and re.fullmatch(r"[a-z0-9_]+", cookie)
                and 0 <= port <= 65535
            ):
                return cls(name, cookie, port)
        raise ValueError("It is not an identity.")

    def as_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    def save_in(self, folder: Path) -> None:
        write_whole(folder / FILE_NAME, self.as_json())

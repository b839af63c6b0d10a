import re
import shutil
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.core.files.storage import FileSystemStorage

from scorepad.config.storage import HashedStorage
from scorepad.server.static_files import collect_if_changed
from tests.helpers.servers import Server, Visitor, migrated


def test_a_style_sheet_comes_whole_with_its_layers_and_pictures_at_every_start(tmp_path):
    migrated(tmp_path)
    for _ in range(2):
        with Server(tmp_path, "serve") as server:
            visitor = Visitor(server.port)
            path = visitor.find(server.link_path, r"/static/css/core\.\w+\.css")
            styles = visitor.get(path).text
            assert "@import" not in styles
            assert styles.count("@layer utilities {") == 1
            picture = re.search(r'url\("(.+?)"\)', styles)[1]
            assert "<svg" in visitor.get(urljoin(path, picture)).text


def test_they_are_collected_again_only_after_a_change(tmp_path, settings):
    source, served = tmp_path / "source" / "own.js", tmp_path / "served" / "own.js"
    source.parent.mkdir()
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source.parent], served.parent
    source.write_text("1")
    collect_if_changed()
    served.unlink()
    collect_if_changed()
    assert not served.exists()
    source.write_text("2")
    collect_if_changed()
    assert served.read_text() == "2"


@pytest.mark.parametrize("is_backwards", [False, True])
def test_scripts_are_hashed_in_whatever_order_the_disk_lists_them(tmp_path, is_backwards):
    source, storage = FileSystemStorage(settings.STATICFILES_DIRS[0]), HashedStorage(tmp_path)
    shutil.copytree(source.location, tmp_path, dirs_exist_ok=True)
    names = [str(path.relative_to(tmp_path)) for path in tmp_path.glob("js/**/*.js")]
    paths = {name: (source, name) for name in sorted(names, reverse=is_backwards)}
    assert [fault for *_, fault in storage.post_process(paths) if fault is not True] == []

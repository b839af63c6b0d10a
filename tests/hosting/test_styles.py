import re
from urllib.parse import urljoin

from tests.servers import Server, Visitor


def test_a_style_sheet_comes_whole_with_its_layers_and_pictures_at_every_start(tmp_path):
    for _ in range(2):
        with Server(tmp_path, "serve") as server:
            visitor = Visitor(server.port)
            path = visitor.find(server.link_path, r"/static/css/core\.\w+\.css")
            styles = visitor.get(path).text
            assert "@import" not in styles
            assert styles.count("@layer utilities {") == 1
            picture = re.search(r'url\("(.+?)"\)', styles)[1]
            assert "<svg" in visitor.get(urljoin(path, picture)).text

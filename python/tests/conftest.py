import pytest


@pytest.fixture(scope="session", autouse=True)
def in_scratch_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("runs"))
        yield
